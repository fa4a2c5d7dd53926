package dev.sluice.engine.clean;

/** Steps over the blank characters of a stretch of text. */
public final class Blanks {
    public static final char FIRST_UNUSUAL_SPACE = '\u00A0';

    private Blanks() {}

    /** The first offset from {@code start} on that is not blank, or {@code end}. */
    public static int skipForward(String text, int start, int end) {
        int at = start;
        while (at < end && isBlank(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The offset past the last character before {@code end} that is not blank, or {@code start}. */
    public static int skipBackward(String text, int start, int end) {
        int at = end;
        while (at > start && isBlank(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    public static boolean isBlank(char c) {
        return c <= ' ' ? c == ' ' || c == '\n' || c == '\r' || c == '\t' : isUnusualSpace(c);
    }

    /** Spaces that JSON does not allow: no-break, ideographic, zero-width and their like. */
    public static boolean isUnusualSpace(char c) {
        return c >= FIRST_UNUSUAL_SPACE && (Character.isSpaceChar(c) || c == '\u200B');
    }
}
