package dev.sluice.engine.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Finish;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where each provider's API keeps the answer. Only the parts that are known to be the answer are read, so reasoning is
 * never taken for it, whatever a provider calls it.
 */
final class ProviderBodies {
    private static final Pattern ERROR_CODE = Pattern.compile("[\\w.-]{1,64}");

    private ProviderBodies() {}

    /** Null if the body has the shape of no API. */
    static @Nullable Reply read(JsonNode body) {
        Reply reply = new Reply();
        JsonNode firstChoice = body.path("choices").path(0);
        if (body.path("choices").isArray() && !firstChoice.has("delta")) {
            chat(body, reply);
        } else if (body.path("output").isArray()) {
            responses(body, reply);
        } else if (body.path("output").has("message")) {
            converse(body, reply);
        } else if (body.path("content").isArray()) {
            anthropic(body, reply);
        } else if (body.has("candidates") || body.has("promptFeedback") || body.has("prompt_feedback")) {
            gemini(body, reply);
        } else if (body.has("done") && (body.has("message") || body.has("response"))) {
            ollama(body, reply);
        } else {
            return null;
        }
        if (body.has("error") || firstChoice.has("error")) {
            reply.ended(Finish.CUT_OFF);
        }
        return reply;
    }

    static @Nullable String model(JsonNode body) {
        return (body.has("model") ? body.path("model") : either(body, "modelVersion", "model_version")).textValue();
    }

    /** Describes an error body by its code alone: a provider's message may quote the prompt or the key. */
    static String failure(JsonNode body) {
        String code = errorCode(body);
        return "the provider reports a failed call" + (code == null ? "" : ": " + code);
    }

    static @Nullable String errorCode(JsonNode body) {
        for (String field : List.of("code", "type", "status", "errorCode")) {
            String code = body.path("error").path(field).asText();
            if (ERROR_CODE.matcher(code).matches()) {
                return code;
            }
        }
        return null;
    }

    private static void chat(JsonNode body, Reply reply) {
        for (JsonNode choice : body.path("choices")) {
            reply.text(choice.path("text"));
            chatMessage(choice.path("message"), reply);
            reply.endChoice(choice.path("finish_reason"));
        }
        reply.inputTokens(body.path("usage").path("prompt_tokens"));
        reply.outputTokens(body.path("usage").path("completion_tokens"));
    }

    private static void chatMessage(JsonNode message, Reply reply) {
        reply.text(message.path("content"));
        typedParts(message.path("content"), reply);
        for (JsonNode call : message.path("tool_calls")) {
            reply.toolCall(
                    call.has("custom")
                            ? call.path("custom").path("input")
                            : call.path("function").path("arguments"));
        }
        if (message.has("function_call")) {
            reply.toolCall(message.path("function_call").path("arguments"));
        }
        reply.refusal(message.path("refusal"));
    }

    private static void typedParts(JsonNode parts, Reply reply) {
        for (JsonNode part : parts) {
            switch (part.path("type").asText()) {
                case "text", "output_text" -> reply.text(part.path("text"));
                case "refusal" -> reply.refusal(part.path("refusal"));
                case "tool_use", "custom_tool_call" -> reply.toolCall(part.path("input"));
                case "function_call" -> reply.toolCall(part.path("arguments"));
                case "message" -> {
                    if (!part.path("phase").asText().equals("commentary")) {
                        reply.paragraph();
                        typedParts(part.path("content"), reply);
                    }
                }
                default -> {}
            }
            if (part.path("status").asText().equals("incomplete")) {
                reply.ended(Finish.CUT_OFF);
            }
        }
    }

    private static void responses(JsonNode body, Reply reply) {
        typedParts(body.path("output"), reply);
        JsonNode detail = body.path("incomplete_details").path("reason");
        reply.ended(StopWords.finish(body.path("status").textValue()));
        reply.endChoice(detail.isTextual() ? detail : body.path("status"));
        reply.inputTokens(body.path("usage").path("input_tokens"));
        reply.outputTokens(body.path("usage").path("output_tokens"));
    }

    private static void anthropic(JsonNode body, Reply reply) {
        typedParts(body.path("content"), reply);
        reply.refusal(body.path("stop_details").path("explanation"));
        reply.endChoice(body.path("stop_reason"));
        JsonNode usage = body.path("usage");
        reply.inputTokens(
                usage.path("input_tokens"),
                usage.path("cache_creation_input_tokens"),
                usage.path("cache_read_input_tokens"));
        reply.outputTokens(usage.path("output_tokens"));
    }

    private static void gemini(JsonNode body, Reply reply) {
        for (JsonNode candidate : body.path("candidates")) {
            for (JsonNode part : candidate.path("content").path("parts")) {
                if (part.path("thought").asBoolean()) {
                    continue;
                }
                reply.text(part.path("text"));
                JsonNode call = either(part, "functionCall", "function_call");
                if (call.isObject()) {
                    reply.toolCall(call.path("args"));
                }
            }
            reply.endChoice(either(candidate, "finishReason", "finish_reason"));
        }
        if (either(either(body, "promptFeedback", "prompt_feedback"), "blockReason", "block_reason")
                .isValueNode()) {
            reply.ended(Finish.REFUSED);
        }
        JsonNode usage = either(body, "usageMetadata", "usage_metadata");
        reply.inputTokens(either(usage, "promptTokenCount", "prompt_token_count"));
        reply.outputTokens(
                either(usage, "candidatesTokenCount", "candidates_token_count"),
                either(usage, "thoughtsTokenCount", "thoughts_token_count"));
    }

    private static void converse(JsonNode body, Reply reply) {
        for (JsonNode part : body.path("output").path("message").path("content")) {
            reply.text(part.path("text"));
            if (part.has("toolUse")) {
                reply.toolCall(part.path("toolUse").path("input"));
            }
        }
        reply.endChoice(body.path("stopReason"));
        JsonNode usage = body.path("usage");
        reply.inputTokens(
                usage.path("inputTokens"), usage.path("cacheReadInputTokens"), usage.path("cacheWriteInputTokens"));
        reply.outputTokens(usage.path("outputTokens"));
    }

    private static void ollama(JsonNode body, Reply reply) {
        reply.text(body.path("response"));
        chatMessage(body.path("message"), reply);
        reply.endChoice(body.path("done_reason"));
        if (!body.path("done").asBoolean()) {
            reply.ended(Finish.CUT_OFF);
        }
        reply.inputTokens(body.path("prompt_eval_count"));
        reply.outputTokens(body.path("eval_count"));
    }

    /** Gemini's API writes camel case, and its Python objects snake case. */
    private static JsonNode either(JsonNode node, String camelCase, String snakeCase) {
        return node.has(camelCase) ? node.path(camelCase) : node.path(snakeCase);
    }
}
