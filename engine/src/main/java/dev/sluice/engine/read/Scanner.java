package dev.sluice.engine.read;

import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.clean.Cleaned;
import dev.sluice.engine.clean.Reasoning;
import dev.sluice.engine.clean.Wrapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks the prose of an output once, and hands each bracket to the reader. It goes on from where the reader stopped, so
 * nothing inside a value, or inside a broken object, ever becomes a candidate of its own.
 */
final class Scanner {
    /** By character, whether {@link #scan} acts on it. */
    private static final boolean[] MARKS = new boolean[Character.MAX_VALUE + 1];

    static {
        for (char c : ("{[｛［`}]:" + Reasoning.STARTS_OF_MARKS).toCharArray()) {
            MARKS[c] = true;
        }
    }

    private final Cursor cursor;
    private final boolean finished;
    private final boolean findsLatex;
    private final List<Candidate> candidates = new ArrayList<>(2);

    private Cleaned output;
    private int braces;
    private int brackets;
    private int outermost;
    private int lastStrayBrace = -1;
    private int lastStrayBracket = -1;
    private int lastKeyInProse = -1;
    private int keyOfHeadlessObject = -1;
    private int unclosedReasoning = -1;

    /** The broken object that has not been balanced yet, and how many braces were open outside it. */
    private @Nullable Reading enclosing;

    private int bracesOutside;

    /** The last brace that broke before any key, as those of prose and formulas do. */
    private @Nullable Reading loose;

    /** The number of candidates before the reasoning block that is open, or -1. */
    private int beforeReasoning = -1;

    /** Text is read again at most once, which keeps the walk linear. */
    private boolean rewound;

    Scanner(Cleaned output, boolean finished, boolean findsLatex) {
        this.cursor = new Cursor(output.text(), output.end(), new Allowance());
        this.output = output;
        this.finished = finished;
        this.findsLatex = findsLatex;
    }

    Scan scan() {
        int at = scalarBlock(output.start(), false);
        while (at < cursor.end) {
            char c = cursor.chars[at];
            int next = Reasoning.mayStartMark(c) ? reasoningMark(at) : at;
            if (next > at) {
                at = next;
            } else if (c == '{' || c == '[' || c == '｛' || c == '［') {
                boolean fenced = new Wrapping(output, at, at).openingFence() >= 0;
                Reading reading = Reader.read(cursor, at, findsLatex, finished, fenced);
                at = admit(reading);
                if (reading.has(Fault.Kind.TOO_DEEP) || reading.has(Fault.Kind.TOO_MANY_PARTS)) {
                    return result(reading.faults().get(reading.faults().size() - 1));
                }
            } else if (c == '`' && cursor.startsWith(Wrapping.FENCE, at)) {
                int content = cursor.pastWord(at + Wrapping.FENCE.length());
                int first = cursor.pastSpace(content);
                at = cursor.breaksLine(content, first) ? scalarBlock(first, true) : content;
            } else {
                if (c == '}' || c == ']') {
                    close(c, at);
                } else if (c == ':' && at > 0 && cursor.chars[at - 1] == '"') {
                    lastKeyInProse = braces == 0 ? at - 1 : lastKeyInProse;
                    adoptLooseBrace();
                }
                at++;
            }
            if (candidates.size() > Scan.MAX_CANDIDATES) {
                return result(new Fault(Fault.Kind.TOO_MANY_CANDIDATES, "", Math.min(at, cursor.end)));
            }
            at = pastProse(at);
        }
        endEnclosing(cursor.end);
        return result(null);
    }

    /** The next offset at which the walk may have something to do. */
    private int pastProse(int from) {
        char[] chars = cursor.chars;
        for (int at = from; at < cursor.end; at++) {
            if (MARKS[chars[at]]) {
                return at;
            }
        }
        return cursor.end;
    }

    private Scan result(@Nullable Fault limitPassed) {
        return new Scan(
                output,
                candidates,
                lastStrayBrace,
                lastStrayBracket,
                keyOfHeadlessObject,
                unclosedReasoning,
                limitPassed);
    }

    /** A scalar counts only where it is the whole output or a whole fenced block. Returns where to go on. */
    private int scalarBlock(int start, boolean fenced) {
        char first = cursor.charAt(start);
        if (!(first == '"' || first == '-' || Cursor.isDigit(first) || Literals.at(cursor, start) != null)) {
            return start;
        }
        Reading reading = Reader.read(cursor, start, findsLatex, finished, fenced);
        int next = cursor.pastBlanks(reading.end());
        boolean whole = fenced ? cursor.endsAt(next) : next == cursor.end;
        if (!whole
                || enclosing != null
                || reading.has(Fault.Kind.NOT_A_VALUE)
                || reading.has(Fault.Kind.UNEXPECTED_END)) {
            return start;
        }
        add(reading, reading.end());
        return next;
    }

    /** Returns where to go on. */
    private int admit(Reading reading) {
        int start = reading.start();
        if (!reading.isSound() && !rewound) {
            int mark = swallowedReasoningMark(reading);
            if (mark >= 0) {
                rewound = true;
                return mark;
            }
        }
        outermost = braces + brackets == 0 ? start : outermost;
        String open = reading.stillOpen();
        boolean keyed = reading.value().isObject() && !reading.value().isEmpty();
        if (enclosing == null) {
            if (open.contains("{") && (keyed || reading.value().isArray() || startsWithKey(start))) {
                enclosing = reading;
                bracesOutside = braces;
            } else if (open.isEmpty() || isBrokenAttempt(reading)) {
                add(reading, reading.end());
            } else if (open.equals("{")) {
                loose = reading;
            }
            if (open.isEmpty() && keyed) {
                braces = 0;
            }
        }
        for (int i = 0; i < open.length(); i++) {
            braces += open.charAt(i) == '{' ? 1 : 0;
            brackets += open.charAt(i) == '[' ? 1 : 0;
        }
        return Math.max(reading.end(), start + 1);
    }

    private boolean startsWithKey(int brace) {
        int first = cursor.pastSpace(cursor.charAt(brace + 1) == '{' ? brace + 2 : brace + 1);
        char c = cursor.charAt(first);
        int sign = cursor.pastSpace(cursor.pastWord(first));
        // Without the quote, this would be the {i=1} of a formula.
        boolean assigns =
                sign > first && cursor.charAt(sign) == '=' && Quotes.opens(cursor.charAt(cursor.pastSpace(sign + 1)));
        return assigns
                || Quotes.opens(c)
                || cursor.keyStartsAt(first)
                || (c == '\\' && cursor.charAt(first + 1) == '"');
    }

    /** Tells a list that broke, or anything cut off, from the brackets of prose such as {@code [INFO]}. */
    private boolean isBrokenAttempt(Reading reading) {
        if (!reading.value().isEmpty() || reading.has(Fault.Kind.UNEXPECTED_END)) {
            return true;
        }
        int closing = cursor.find(']', reading.start(), Math.min(cursor.end, reading.start() + 200));
        return reading.value().isArray() && cursor.find(',', reading.start(), closing) < closing;
    }

    /** A broken draft can run on over the mark that ends its reasoning, if that mark ends a line. */
    private int swallowedReasoningMark(Reading reading) {
        if (reading.start() == output.start()) {
            return -1;
        }
        for (int at = cursor.find('<', reading.start(), reading.end());
                at < reading.end();
                at = cursor.find('<', at + 1, reading.end())) {
            int past = Reasoning.pastClosingAt(cursor.text, at);
            if (past >= 0 && cursor.breaksLine(past, cursor.pastSpace(past))) {
                return at;
            }
        }
        return -1;
    }

    /** Returns the offset past a mark that closes reasoning here, and otherwise the same offset. */
    private int reasoningMark(int at) {
        int past = Reasoning.pastClosingAt(cursor.text, at);
        if (past < 0) {
            if (beforeReasoning < 0 && Reasoning.opensAt(cursor.text, at)) {
                endEnclosing(at);
                beforeReasoning = candidates.size();
                boolean startsLine = cursor.breaksLine(Blanks.skipBackward(cursor.text, 0, at), at);
                unclosedReasoning = startsLine ? at : -1;
            }
            return at;
        }
        endEnclosing(at);
        boolean followsCandidates = beforeReasoning > 0;
        beforeReasoning = -1;
        unclosedReasoning = -1;
        if (followsCandidates) {
            return past;
        }
        candidates.clear();
        lastKeyInProse = -1;
        keyOfHeadlessObject = -1;
        braces = 0;
        brackets = 0;
        output = output.afterReasoning(past);
        return scalarBlock(output.start(), false);
    }

    /** A quoted key within its braces shows that it was an object after all. */
    private void adoptLooseBrace() {
        if (enclosing == null && loose != null && braces > 0) {
            enclosing = loose;
            bracesOutside = braces - 1;
            loose = null;
        }
    }

    private void close(char closing, int at) {
        if (closing == ']') {
            lastStrayBracket = brackets == 0 ? at : lastStrayBracket;
            brackets = Math.max(0, brackets - 1);
        } else if (braces == 0) {
            lastStrayBrace = at;
            keyOfHeadlessObject = lastKeyInProse;
        } else if (--braces <= bracesOutside) {
            endEnclosing(at + 1);
        }
    }

    private void endEnclosing(int end) {
        if (enclosing != null) {
            add(enclosing, end);
            enclosing = null;
        }
    }

    private void add(Reading reading, int end) {
        boolean inside = braces + brackets > 0 && outermost < reading.start();
        candidates.add(new Candidate(reading, end, beforeReasoning >= 0, inside ? outermost : -1));
    }
}
