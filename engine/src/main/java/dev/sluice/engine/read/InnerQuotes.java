package dev.sluice.engine.read;

import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.Set;

/**
 * Finds the end of a string that holds unescaped quotes. They must pair up, each pair must face inwards, and the
 * string may not swallow what could be structure. Anything else has a second reading: a quote is missing somewhere.
 */
final class InnerQuotes {
    private static final String ENDS_A_PHRASE = ".!?%)]}。！？）";

    /** Between two quotes these join two strings, as "or" does where there are spaces to show it. */
    private static final Set<String> CONJUNCTIONS =
            Set.of("和", "或", "与", "及", "跟", "或者", "还是", "以及", "、", "と", "や", "か", "または");

    private final Cursor cursor;
    private final Notes notes;
    private final int start;
    private final char opening;
    private final char bracket;

    private boolean inPair;
    private int pairStart;
    private boolean afterLowQuote;
    private int depth;
    private boolean closedUnopenedBracket;

    /** The outermost depth at which something like structure was passed. Its brackets must close in the string. */
    private int swallowedAt = Integer.MAX_VALUE;

    private InnerQuotes(Cursor cursor, Notes notes, int start, char bracket) {
        this.cursor = cursor;
        this.notes = notes;
        this.start = start;
        this.opening = cursor.chars[start];
        this.bracket = bracket;
    }

    /** The offset of the quote that closes the string opened at {@code start}; or, once reading is stopped, any. */
    static int findEnd(Cursor cursor, Notes notes, int start, char bracket) {
        return new InnerQuotes(cursor, notes, start, bracket).findEnd();
    }

    private int findEnd() {
        if (cursor.charAt(start + 1) == opening && cursor.charAt(start + 2) == opening) {
            return refuse(start + 1);
        }
        for (int at = start + 1; at < cursor.end; at++) {
            char c = cursor.chars[at];
            if (c == '\\') {
                at++;
            } else if (!Quotes.matches(opening, c)) {
                track(c);
            } else if (!inPair && Quotes.endsValue(cursor, at, bracket)) {
                // In a list, a bracket that closes here may have opened in the item before: one string, not two.
                boolean unsure = swallowedAt != Integer.MAX_VALUE || (closedUnopenedBracket && bracket != '{');
                return unsure ? refuse(at) : at;
            } else if (!passInnerQuote(at)) {
                return refuse(at);
            }
        }
        return cursor.end;
    }

    private void track(char c) {
        switch (c) {
            case '„' -> afterLowQuote = true;
            case '“', '”' -> afterLowQuote = false;
            case '(', '[', '{' -> depth++;
            case ')', ']', '}' -> {
                closedUnopenedBracket |= depth == 0;
                depth = Math.max(0, depth - 1);
                if (depth < swallowedAt) {
                    swallowedAt = Integer.MAX_VALUE;
                }
            }
            default -> {}
        }
    }

    private boolean passInnerQuote(int at) {
        char quote = cursor.chars[at];
        char before = cursor.chars[at - 1];
        char after = cursor.charAt(at + 1);
        if (isFollowedByStructure(at)) {
            if (depth == 0) {
                return false;
            }
            swallowedAt = Math.min(swallowedAt, depth);
        }
        if (quote == opening && opening != '“' && opening != '‘') {
            notes.edit(ChangeKind.INNER_QUOTES_ESCAPED, String.valueOf(quote), "\\" + quote);
        }
        boolean single = opening == '\'' || opening == '‘';
        if (single && Character.isLetterOrDigit(before) && Character.isLetter(after)) {
            return true;
        }
        if (inPair) {
            inPair = false;
            if (at - pairStart <= 3 && CONJUNCTIONS.contains(new String(cursor.chars, pairStart, at - pairStart))) {
                return false;
            }
            // This quote opens a string in "x"b:"y" and in "a"or"b". Only scripts without spaces run on past a pair.
            boolean runsOn = before <= 'z' && after <= 'z' && Character.isLetter(before);
            return !((Blanks.isBlank(before) || before == ':' || runsOn) && Character.isLetterOrDigit(after));
        }
        if (afterLowQuote || (!single && Cursor.isDigit(before) && !Character.isLetterOrDigit(after))) {
            afterLowQuote = false;
            return true;
        }
        inPair = true;
        pairStart = at + 1;
        boolean afterPhrase = Character.isLetterOrDigit(before) || ENDS_A_PHRASE.indexOf(before) >= 0;
        return afterPhrase ? Character.isLetterOrDigit(after) : !(before == '\'' && Blanks.isBlank(after));
    }

    private boolean isFollowedByStructure(int quote) {
        int next = cursor.pastSpace(quote + 1);
        char c = cursor.charAt(next);
        if (Cursor.isColon(c)) {
            return true;
        }
        int then = cursor.pastSpace(next + 1);
        if (Cursor.isComma(c) && cursor.breaksLine(next, then) && bracket == '{' && cursor.keyStartsAt(then)) {
            return true;
        }
        char following = cursor.charAt(then);
        if (c == '+' && !inPair && !Cursor.isDigit(following)) {
            return true;
        }
        return (Cursor.isComma(c) || c == '+') && (Quotes.matches(opening, following) || following == '"');
    }

    private int refuse(int at) {
        notes.stop(Fault.Kind.AMBIGUOUS_QUOTES, at);
        return at;
    }
}
