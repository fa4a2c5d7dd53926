package dev.sluice.engine.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.engine.model.Message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event's {@code request}, read into plain turns. A request that cannot be put again in full, as one with an image,
 * is not read at all: a model that lacks part of its task makes the answer up.
 */
final class Conversation {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final List<String> SYSTEM_FIELDS =
            List.of("system", "instructions", "systemInstruction", "system_instruction");
    private static final List<String> TURN_FIELDS = List.of("messages", "input", "contents", "prompt");

    /** Each stands for a part of the task that is not in the request's text. */
    private static final List<String> OUT_OF_REACH = List.of(
            "previous_response_id", "conversation", "cachedContent", "cached_content", "images", "audio", "context");

    private final StringBuilder system = new StringBuilder();
    private final List<Role> roles = new ArrayList<>();
    private final List<StringBuilder> turns = new ArrayList<>();
    private boolean whole = true;

    /** Null if the request has no known shape, or holds more than text. */
    static @Nullable Conversation read(String request) {
        JsonNode json = parsed(request);
        Conversation conversation = new Conversation();
        if (json == null) {
            return null;
        }
        JsonNode logged = json.isTextual() ? parsed(json.textValue()) : null;
        boolean isLoggedRequest =
                logged != null && (logged.has("messages") || logged.path(0).has("role"));
        conversation.request(logged != null && isLoggedRequest ? logged : json);
        return conversation.whole && conversation.roles.contains(Role.USER) ? conversation : null;
    }

    private static @Nullable JsonNode parsed(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException | NumberFormatException e) {
            return null;
        }
    }

    /** Turns of one role in a row become one, since some models take only turns that alternate. */
    Conversation add(Role role, String text) {
        if (text.isBlank()) {
            return this;
        }
        if (role != Role.SYSTEM && (roles.isEmpty() || roles.get(roles.size() - 1) != role)) {
            roles.add(role);
            turns.add(new StringBuilder());
        }
        StringBuilder turn = role == Role.SYSTEM ? system : turns.get(turns.size() - 1);
        turn.append(turn.isEmpty() ? "" : "\n\n").append(text);
        return this;
    }

    List<Message> messages() {
        List<Message> messages = new ArrayList<>();
        if (!system.isEmpty()) {
            messages.add(new Message(Role.SYSTEM, system.toString()));
        }
        for (int i = 0; i < turns.size(); i++) {
            messages.add(new Message(roles.get(i), turns.get(i).toString()));
        }
        return List.copyOf(messages);
    }

    private void request(JsonNode request) {
        if (!request.isObject() || request.has("role")) {
            turn(request);
            return;
        }
        noteWhatIsOutOfReach(request);
        Stream.of(request, request.path("config"))
                .forEach(holder -> SYSTEM_FIELDS.forEach(field -> content(Role.SYSTEM, holder.path(field))));
        TURN_FIELDS.forEach(field -> turn(request.path(field)));
    }

    private void turn(JsonNode turn) {
        if (turn.isArray()) {
            turn.forEach(this::turn);
            return;
        }
        noteWhatIsOutOfReach(turn);
        // LangChain writes the role as the type.
        String role = turn.path(turn.has("role") ? "role" : "type").asText().toLowerCase(Locale.ROOT);
        switch (role) {
            case "system", "developer" -> content(Role.SYSTEM, body(turn));
            case "user", "human" -> content(Role.USER, body(turn));
            case "assistant", "ai", "model" -> {
                content(Role.ASSISTANT, body(turn));
                turn.path("tool_calls").forEach(this::toolCall);
                if (turn.hasNonNull("function_call")) {
                    toolCall(turn.path("function_call"));
                }
            }
            case "tool", "function" -> toolResult(body(turn));
            default -> content(Role.USER, turn);
        }
    }

    private static JsonNode body(JsonNode turn) {
        return turn.path(turn.has("parts") ? "parts" : turn.has("content") ? "content" : "text");
    }

    private void content(Role role, JsonNode content) {
        if (content.isTextual()) {
            add(role, content.textValue());
        } else if (content.isArray()) {
            content.forEach(part -> content(role, part));
        } else if (content.isObject()) {
            part(role, content);
        } else {
            whole &= content.isNull() || content.isMissingNode();
        }
    }

    private void part(Role role, JsonNode part) {
        switch (part.path("type").asText()) {
            case "thinking", "redacted_thinking", "reasoning" -> {}
            case "tool_use", "function_call" -> toolCall(part);
            case "tool_result" -> toolResult(part.path("content"));
            case "function_call_output" -> toolResult(part.path("output"));
            case "", "text", "input_text", "output_text" -> {
                whole &= part.has("text") || part.has("parts");
                content(role, part.path(part.has("text") ? "text" : "parts"));
            }
            default -> whole = false;
        }
    }

    private void toolCall(JsonNode call) {
        add(Role.ASSISTANT, "Tool call: " + call);
    }

    private void toolResult(JsonNode result) {
        add(Role.USER, "Tool result:");
        content(Role.USER, result);
    }

    private void noteWhatIsOutOfReach(JsonNode holder) {
        whole &= OUT_OF_REACH.stream().map(holder::path).allMatch(value -> value.isEmpty() && !value.isTextual());
    }
}
