package dev.sluice.engine.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.events.MalformedJsonException;
import org.jspecify.annotations.Nullable;

/** What a provider's response body says, for code that calls a provider itself. */
public record ResponseBody(
        Answer answer,
        @Nullable String model,
        @Nullable Long inputTokens,
        @Nullable Long outputTokens) {

    /** Null if the text is no provider's answer. */
    public static @Nullable ResponseBody read(String json) {
        try {
            JsonNode body = BodyTree.of(json);
            Reply reply = ProviderBodies.read(body);
            return reply == null
                    ? null
                    : new ResponseBody(
                            reply.answer(),
                            ProviderBodies.model(body),
                            reply.inputTokenCount(),
                            reply.outputTokenCount());
        } catch (MalformedJsonException e) {
            return null;
        }
    }

    /** The code in a provider's report of a failed call, if the text is one. */
    public static @Nullable String errorCode(String json) {
        try {
            return ProviderBodies.errorCode(BodyTree.of(json));
        } catch (MalformedJsonException e) {
            return null;
        }
    }
}
