package dev.sluice.engine.clean;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * The stretch of an output that can hold the answer: what is left between its leading reasoning and the special tokens
 * at its ends. Marks further in are found while parsing, which alone can tell them from the content of a string.
 *
 * @param endsInReasoning the output stops inside a reasoning block, and the stretch is empty
 */
public record Cleaned(String text, int start, int end, List<Change> changes, boolean endsInReasoning) {
    public static Cleaned of(String text) {
        List<Change> changes = new ArrayList<>();
        int end = Blanks.skipBackward(text, 0, text.length());
        int start = Blanks.skipForward(text, 0, end);
        while (start < end) {
            int next = Reasoning.pastLeadingBlock(text, start);
            if (next < 0) {
                return new Cleaned(text, end, end, changes, true);
            }
            ChangeKind kind = ChangeKind.REASONING_REMOVED;
            if (next == start) {
                kind = ChangeKind.SPECIAL_TOKEN_REMOVED;
                next = SpecialTokens.skipForward(text, start, end);
            }
            if (next == start) {
                break;
            }
            addOnce(changes, removal(kind, text, start, next));
            start = Blanks.skipForward(text, next, end);
        }
        int kept = end;
        while (kept > start) {
            int token = SpecialTokens.skipBackward(text, start, kept);
            if (token == kept) {
                break;
            }
            kept = Blanks.skipBackward(text, start, token);
        }
        if (kept < end) {
            changes.add(removal(ChangeKind.SPECIAL_TOKEN_REMOVED, text, Blanks.skipForward(text, kept, end), end));
        }
        return new Cleaned(text, start, kept, changes, false);
    }

    /** The same output without the reasoning that turned out to reach up to the offset. */
    public Cleaned afterReasoning(int offset) {
        List<Change> all = new ArrayList<>(changes);
        addOnce(all, removal(ChangeKind.REASONING_REMOVED, text, start, offset));
        return new Cleaned(text, Blanks.skipForward(text, Math.min(offset, end), end), end, all, false);
    }

    public boolean isEmpty() {
        return start >= end;
    }

    /** A model can repeat a mark without end, so the first stands for them all. */
    private static void addOnce(List<Change> changes, Change removal) {
        if (changes.stream().noneMatch(change -> change.kind() == removal.kind())) {
            changes.add(removal);
        }
    }

    static Change removal(ChangeKind kind, String text, int start, int end) {
        return new Change(kind, "", TextNode.valueOf(JsonValues.excerpt(text, start, end)), null);
    }
}
