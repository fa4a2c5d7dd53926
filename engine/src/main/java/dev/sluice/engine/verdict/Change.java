package dev.sluice.engine.verdict;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import org.jspecify.annotations.Nullable;

/**
 * One edit on the way from the model's text to the payload.
 *
 * @param pointer the JSON pointer of the value that was edited; empty for the whole document
 * @param before the value, or the piece of text, as it was; null where something was added
 * @param after the same as it is now; null where something was removed
 */
public record Change(
        ChangeKind kind,
        String pointer,
        @Nullable JsonNode before,
        @Nullable JsonNode after) {

    /** The edit in one line, for a person. It may quote the model's text. */
    public String describe() {
        String place = pointer.isEmpty() ? "" : " at " + pointer;
        String arrow = before != null && after != null ? " → " : "";
        return kind.code() + place + ": " + show(before) + arrow + show(after);
    }

    private static String show(@Nullable JsonNode value) {
        return value == null ? "" : JsonValues.excerpt(JsonValues.write(value));
    }
}
