package dev.sluice.engine.read;

/** Which characters delimit a string, and whether one of them ends it, judged by what follows. */
final class Quotes {
    private Quotes() {}

    static boolean opens(char c) {
        return c == '"' || c == '\'' || c == '“' || c == '‘';
    }

    /** Whether a string that began with {@code opening} can end with this character. */
    static boolean matches(char opening, char c) {
        return switch (opening) {
            case '“' -> c == '”' || c == '“' || c == '"';
            case '‘' -> c == '’' || c == '‘' || c == '\'';
            default -> c == opening;
        };
    }

    /**
     * Whether the text after this quote goes on as the enclosing object or list would. True for every closing quote
     * of a value in strict JSON, so that a valid document is never read in any other way.
     */
    static boolean endsValue(Cursor cursor, int quote, char bracket) {
        int next = cursor.pastBlanks(quote + 1);
        char c = Cursor.narrow(cursor.charAt(next));
        if (Cursor.isComma(c)) {
            int word = cursor.charAt(next + 1) == ' ' ? next + 2 : next + 1;
            return !Character.isLetter(cursor.charAt(word))
                    || (bracket == '{' ? cursor.keyStartsAt(word) : Literals.at(cursor, word) != null);
        }
        if (c == '}' || c == ']' || (c == ')' && bracket == '(') || cursor.endsAt(next)) {
            return true;
        }
        if (Gaps.commentStartsAt(cursor, next)) {
            return next > quote + 1 || !quotesFollowOnLine(cursor, quote);
        }
        // What is left is a missing comma. On one line, only a quoted key is evidence of that.
        boolean newLine = cursor.breaksLine(quote, next);
        if (bracket == '{') {
            return (newLine || opens(c)) && cursor.keyStartsAt(next);
        }
        return newLine && (startsItem(cursor, next) || c == '-' || c == '(');
    }

    /** Whether a value starts here that could not also go on with the one before it, as a minus sign could. */
    static boolean startsItem(Cursor cursor, int at) {
        char c = Cursor.narrow(cursor.charAt(at));
        return c == '{' || c == '[' || opens(c) || Cursor.isDigit(c) || Literals.at(cursor, at) != null;
    }

    private static boolean quotesFollowOnLine(Cursor cursor, int quote) {
        int next = cursor.find(cursor.chars[quote], quote + 1, cursor.end);
        return next < cursor.end && !cursor.breaksLine(quote, next);
    }
}
