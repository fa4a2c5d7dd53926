package dev.sluice.engine.clean;

import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.List;

/** The fence and the prose around the document that stands between two offsets of a cleaned output. */
public record Wrapping(Cleaned output, int start, int end) {
    public static final String FENCE = "```";

    /** Every removal on the way from the output to the document. */
    public List<Change> changes() {
        if (start == output.start() && end == output.end()) {
            return output.changes();
        }
        String text = output.text();
        List<Change> changes = new ArrayList<>(output.changes());
        int opening = openingFence();
        int proseBefore = Blanks.skipBackward(text, output.start(), opening < 0 ? start : opening);
        if (proseBefore > output.start()) {
            changes.add(Cleaned.removal(ChangeKind.PROSE_REMOVED, text, output.start(), proseBefore));
        }
        int after = next();
        int pastFence = after;
        while (isBeforeFence() && pastFence < output.end() && text.charAt(pastFence) == '`') {
            pastFence++;
        }
        if (opening >= 0) {
            int fenceEnd = Blanks.skipBackward(text, opening, start);
            changes.add(Cleaned.removal(ChangeKind.FENCE_REMOVED, text, opening, fenceEnd));
        } else if (pastFence > after) {
            changes.add(Cleaned.removal(ChangeKind.FENCE_REMOVED, text, after, pastFence));
        }
        int proseAfter = Blanks.skipForward(text, pastFence, output.end());
        if (proseAfter < output.end()) {
            changes.add(Cleaned.removal(ChangeKind.PROSE_REMOVED, text, proseAfter, output.end()));
        }
        return changes;
    }

    /** Whether the document is all of the output, or all of a fenced block. */
    public boolean standsAlone() {
        boolean last = next() == output.end();
        return start == output.start() ? last || isBeforeFence() : openingFence() >= 0 && (last || isBeforeFence());
    }

    /** Whether the document is offered as an answer, on lines of its own or after a colon, and not in a sentence. */
    public boolean isSetApart() {
        String text = output.text();
        int before = previous();
        boolean introduced = before == output.start() || text.charAt(before - 1) == ':' || breaksLine(before, start);
        return standsAlone() || (introduced && (next() == output.end() || breaksLine(end, next())));
    }

    public boolean isBeforeFence() {
        return output.text().startsWith(FENCE, next());
    }

    /** The offset of the first character after the document that is not blank. */
    public int next() {
        return Blanks.skipForward(output.text(), end, output.end());
    }

    /** The offset past the last character before the document that is not blank. */
    public int previous() {
        return Blanks.skipBackward(output.text(), output.start(), start);
    }

    /** The offset of the fence that opens right before the document, with or without a language, or -1. */
    public int openingFence() {
        String text = output.text();
        int at = previous();
        while (at > output.start() && Character.isLetterOrDigit(text.charAt(at - 1))) {
            at--;
        }
        while (at > output.start() && text.charAt(at - 1) == ' ') {
            at--;
        }
        int fenceEnd = at;
        while (at > output.start() && text.charAt(at - 1) == '`') {
            at--;
        }
        return fenceEnd - at >= FENCE.length() ? at : -1;
    }

    private boolean breaksLine(int from, int to) {
        return output.text().substring(from, to).contains("\n");
    }
}
