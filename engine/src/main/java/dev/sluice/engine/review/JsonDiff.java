package dev.sluice.engine.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reviewer's edits. Numbers are compared by their digits, and the order of keys is no edit. A removed item has its
 * index in the old list, and any other its index in the new one.
 */
final class JsonDiff {
    private final List<Change> changes = new ArrayList<>();

    private JsonDiff() {}

    /** With nothing before, the whole document counts as added. */
    static List<Change> between(@Nullable JsonNode before, JsonNode after) {
        JsonDiff diff = new JsonDiff();
        diff.compare("", before, after);
        return diff.changes;
    }

    private void compare(String pointer, @Nullable JsonNode before, @Nullable JsonNode after) {
        if (before == null) {
            changes.add(new Change(ChangeKind.REVIEWER_ADDED, pointer, null, after));
        } else if (after == null) {
            changes.add(new Change(ChangeKind.REVIEWER_REMOVED, pointer, before, null));
        } else if (before.isObject() && after.isObject()) {
            compareObjects(pointer, before, after);
        } else if (before.isArray() && after.isArray()) {
            compareLists(pointer, before, after);
        } else if (!identical(before, after)) {
            changes.add(new Change(ChangeKind.REVIEWER_CHANGED, pointer, before, after));
        }
    }

    private void compareObjects(String pointer, JsonNode before, JsonNode after) {
        for (var field : before.properties()) {
            compare(JsonValues.pointer(pointer, field.getKey()), field.getValue(), after.get(field.getKey()));
        }
        for (var field : after.properties()) {
            if (!before.has(field.getKey())) {
                compare(JsonValues.pointer(pointer, field.getKey()), null, field.getValue());
            }
        }
    }

    /** Sets the common end aside, so that one item added or removed is one change. */
    private void compareLists(String pointer, JsonNode before, JsonNode after) {
        int oldEnd = before.size();
        int newEnd = after.size();
        while (oldEnd != newEnd
                && Math.min(oldEnd, newEnd) > 0
                && identical(before.get(oldEnd - 1), after.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        for (int i = 0; i < Math.max(oldEnd, newEnd); i++) {
            compare(pointer + "/" + i, i < oldEnd ? before.get(i) : null, i < newEnd ? after.get(i) : null);
        }
    }

    private static boolean identical(JsonNode one, JsonNode other) {
        return one.equals(JsonDiff::compareLeaves, other);
    }

    private static int compareLeaves(JsonNode one, JsonNode other) {
        if (one.isNumber() && other.isNumber()) {
            return one.asText().compareTo(other.asText());
        }
        return one.equals(other) ? 0 : 1;
    }
}
