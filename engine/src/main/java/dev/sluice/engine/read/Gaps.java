package dev.sluice.engine.read;

import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.regex.Pattern;

/** What may stand between two tokens: white space and comments. */
final class Gaps {
    private static final Pattern OMISSION = Pattern.compile(
            "\\.\\.\\.|…|\\b(?:etc|and so on|omitted|truncated|for brevity|(?:\\d+|many|several) more"
                    + "|(?:more|other|remaining|additional) (?:items|entries|rows|records|results|fields)|rest of)\\b",
            Pattern.CASE_INSENSITIVE);

    private Gaps() {}

    /** Moves to the next token and returns its first character. */
    static char skip(Cursor cursor, Notes notes) {
        while (true) {
            cursor.at = cursor.pastSpace(cursor.at);
            char c = cursor.current();
            if (c < Blanks.FIRST_UNUSUAL_SPACE && c != '/' && c != '#') {
                return c;
            } else if (commentStartsAt(cursor, cursor.at)) {
                skipComment(cursor, notes);
            } else if (Blanks.isUnusualSpace(c)) {
                notes.edit(ChangeKind.PUNCTUATION_REPLACED, String.valueOf(c), " ");
                cursor.at++;
            } else {
                return c;
            }
        }
    }

    /** A hash needs a space after it, since {@code #fff} and {@code #12} are values that lost their quotes. */
    static boolean commentStartsAt(Cursor cursor, int at) {
        char c = cursor.charAt(at);
        if (c == '/') {
            return cursor.charAt(at + 1) == '/' || cursor.charAt(at + 1) == '*';
        }
        return c == '#' && Cursor.isSpace(cursor.charAt(at + 1));
    }

    private static void skipComment(Cursor cursor, Notes notes) {
        int start = cursor.at;
        if (cursor.startsWith("/*", start)) {
            int closing = cursor.text.indexOf("*/", start + 2);
            cursor.at = closing < 0 ? cursor.end : Math.min(cursor.end, closing + 2);
        } else {
            cursor.at = cursor.find('\n', start, cursor.end);
        }
        String comment = cursor.text.substring(start, cursor.at).strip();
        if (OMISSION.matcher(comment).find()) {
            notes.fault(Fault.Kind.OMITTED_ITEMS, start);
        } else if (mayBelongToValue(cursor, start, comment)) {
            notes.fault(Fault.Kind.AMBIGUOUS_COMMENT, start);
        }
        notes.edit(ChangeKind.COMMENT_REMOVED, JsonValues.excerpt(comment), null);
    }

    /** The rest of a string that seemed closed, a floor division, or a member on the same line as the comment. */
    private static boolean mayBelongToValue(Cursor cursor, int start, String comment) {
        int before = Blanks.skipBackward(cursor.text, 0, start);
        if (before == 0 || cursor.breaksLine(before, start) || comment.startsWith("/*")) {
            return false;
        }
        char previous = cursor.chars[before - 1];
        boolean endsLikeMember = comment.endsWith(previous + ",") || comment.endsWith(String.valueOf(previous));
        if (Quotes.opens(previous) || previous == '”') {
            return comment.chars().filter(c -> c == previous).count() % 2 == 1 && (previous != '\'' || endsLikeMember);
        }
        return comment.contains("\":")
                || (Cursor.isDigit(previous)
                        && comment.startsWith("//")
                        && comment.chars().noneMatch(Character::isLetter));
    }
}
