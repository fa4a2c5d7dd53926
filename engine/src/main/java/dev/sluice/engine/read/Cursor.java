package dev.sluice.engine.read;

import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.clean.Wrapping;
import java.util.Arrays;

/** A position in a stretch of text, and the classes of character that the readers agree on. */
final class Cursor {
    /** What {@link #charAt} gives past the end: a non-character that no rule matches. */
    static final char END = '\uFFFF';

    private static final int LONGEST_KEY = 200;

    /** By character, whether {@link #pastPlain} stops at it for some caller. One look-up costs less than four tests. */
    private static final boolean[] MAY_END_PLAIN = new boolean[Character.MAX_VALUE + 1];

    static {
        Arrays.fill(MAY_END_PLAIN, 0, ' ', true);
        Arrays.fill(MAY_END_PLAIN, Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1, true);
        for (char c : "\\\"'$".toCharArray()) {
            MAY_END_PLAIN[c] = true;
        }
    }

    final String text;
    final char[] chars;
    final int end;
    final Allowance allowance;
    int at;

    Cursor(String text, int end, Allowance allowance) {
        this.allowance = allowance;
        this.text = text;
        this.chars = text.toCharArray();
        this.end = end;
    }

    char current() {
        return charAt(at);
    }

    char charAt(int offset) {
        return offset < end ? chars[offset] : END;
    }

    boolean startsWith(String prefix, int offset) {
        return offset + prefix.length() <= end && text.startsWith(prefix, offset);
    }

    /** The first offset from this one on that is not JSON's white space. */
    int pastSpace(int offset) {
        int next = offset;
        while (next < end && chars[next] <= ' ' && isSpace(chars[next])) {
            next++;
        }
        return next;
    }

    /** The same for any blank character, unusual spaces too. */
    int pastBlanks(int offset) {
        int next = offset;
        while (next < end && Blanks.isBlank(chars[next])) {
            next++;
        }
        return next;
    }

    /** The offset of the first such character between the two, or {@code to}. */
    int find(char c, int from, int to) {
        int next = from;
        while (next < to && chars[next] != c) {
            next++;
        }
        return next;
    }

    /**
     * The first offset of the stop, a backslash, a control character or half of a pair; or {@code to}.
     *
     * @param stop a straight quote or a dollar sign
     */
    int pastPlain(int from, int to, char stop) {
        char[] all = chars;
        for (int next = from; next < to; next++) {
            char c = all[next];
            if (MAY_END_PLAIN[c] && (c == stop || c < ' ' || c >= '\\')) {
                return next;
            }
        }
        return to;
    }

    boolean breaksLine(int from, int to) {
        return find('\n', from, to) < to;
    }

    /** Whether the text ends here, or a fence closes: one with a language after it opens a new block instead. */
    boolean endsAt(int offset) {
        return offset >= end || (startsWith(Wrapping.FENCE, offset) && !Character.isLetter(charAt(offset + 3)));
    }

    int pastWord(int offset) {
        int next = offset;
        while (isWordPart(charAt(next))) {
            next++;
        }
        return next;
    }

    /** Whether a key, quoted or bare, and its colon start here. */
    boolean keyStartsAt(int offset) {
        char first = charAt(offset);
        int past;
        if (Quotes.opens(first)) {
            int limit = Math.min(end, offset + LONGEST_KEY);
            past = offset + 1;
            while (past < limit && !Quotes.matches(first, chars[past])) {
                past++;
            }
            past++;
        } else {
            past = pastWord(offset);
        }
        return past > offset && isColon(charAt(pastSpace(past)));
    }

    static boolean isSpace(char c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    static boolean isComma(char c) {
        return c == ',' || c == '，';
    }

    static boolean isColon(char c) {
        return c == ':' || c == '：';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isWordPart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '-';
    }

    /** The ASCII bracket for a full-width one; any other character as it is. */
    static char narrow(char c) {
        return c >= '［' && (c == '｛' || c == '｝' || c == '［' || c == '］') ? (char) (c - ('｛' - '{')) : c;
    }
}
