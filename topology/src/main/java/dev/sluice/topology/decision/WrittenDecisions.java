package dev.sluice.topology.decision;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.JsonSource;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.outcome.Shortening;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads what a producer wrote to the topic of decisions, who may know no more than the body that the API takes. */
final class WrittenDecisions {
    private static final String TEXT = "payload_text";
    private static final Set<Action> FOR_OPERATORS = Set.of(Action.REPLAY, Action.PREVIEW_REPLAY, Action.REVOKE);

    private WrittenDecisions() {}

    /** Throws {@link MalformedJsonException}. The event is the one that {@link PlainJson} read from these bytes. */
    static void complete(DecisionEvent event, byte[] json) {
        Action marking = Action.of("mark_" + event.getAction());
        Action action = marking != null ? marking : Action.of(event.getAction());
        if (action == null) {
            return;
        }
        if (FOR_OPERATORS.contains(action)) {
            throw new MalformedJsonException(action.code() + " is for operators, and only the API checks roles");
        }
        event.setAction(action.code());
        if (action == Action.APPROVE) {
            JsonSource.read(json, source -> payload(source.parser(), event)).ifPresent(event::setPayload);
        }
    }

    /** An edit under another name must not be passed over, for the answer would be delivered without it. */
    private static Optional<String> payload(JsonParser parser, DecisionEvent event) throws IOException {
        String payload = event.getPayload();
        String stray = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (name.equals(TEXT) && value == JsonToken.VALUE_STRING) {
                if (payload != null) {
                    throw new MalformedJsonException("give payload or " + TEXT + ", not both");
                }
                payload = JsonSource.read(parser.getText(), JsonSource::rawValue);
            } else if (!event.hasField(name) && mayBeAnEdit(name, parser)) {
                stray = name;
            }
            parser.skipChildren();
        }
        if (payload == null && stray != null) {
            throw new MalformedJsonException(Shortening.clip(stray, 64)
                    + " is no field of a decision; if it is the edited document, name it payload");
        }
        return Optional.ofNullable(payload);
    }

    private static boolean mayBeAnEdit(String name, JsonParser parser) throws IOException {
        String text = parser.getText().stripLeading();
        return parser.currentToken() != JsonToken.VALUE_NULL
                && (text.startsWith("{")
                        || text.startsWith("[")
                        || name.toLowerCase(Locale.ROOT).contains("payload"));
    }
}
