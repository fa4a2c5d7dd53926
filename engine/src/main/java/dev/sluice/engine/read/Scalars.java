package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/** Reads the tokens that hold no others: keys, strings, numbers and literals. */
final class Scalars {
    private final Cursor cursor;
    private final Notes notes;
    private final boolean findsLatex;

    Scalars(Cursor cursor, Notes notes, boolean findsLatex) {
        this.cursor = cursor;
        this.notes = notes;
        this.findsLatex = findsLatex;
    }

    /** Reads a key, up to its colon, or stops the reading. */
    @Nullable
    String key(Notes.Level level) {
        char first = cursor.current();
        if (Quotes.opens(first)) {
            String key = string(null);
            level.key = notes.stopped() ? null : key;
            noteQuotes(first);
        } else if (cursor.keyStartsAt(cursor.at)) {
            int past = cursor.pastWord(cursor.at);
            level.key = cursor.text.substring(cursor.at, past);
            cursor.at = past;
            notes.edit(ChangeKind.KEY_QUOTED, null, "\"");
        } else {
            boolean cutOff = cursor.pastSpace(cursor.pastWord(cursor.at)) >= cursor.end;
            notes.stop(cutOff ? Fault.Kind.UNEXPECTED_END : Fault.Kind.UNEXPECTED_TEXT, cursor.at);
        }
        return level.key;
    }

    /** Reads a value. Null means that there is none, and that a fault was noted. */
    @Nullable
    JsonNode value() {
        int start = cursor.at;
        char first = cursor.current();
        if (Quotes.opens(first)) {
            JsonNode string = TextNode.valueOf(string(notes.level));
            noteQuotes(first);
            return string;
        }
        int past = Numbers.end(cursor.text, start, cursor.end);
        if (past > start && endsToken(past)) {
            JsonNode number = Numbers.node(cursor.text, start, past);
            cursor.at = past;
            if (number == null) {
                notes.fault(Fault.Kind.NUMBER_TOO_LONG, start);
            }
            return number;
        }
        Literals.Literal literal = Literals.at(cursor, start);
        if (literal != null && endsToken(start + literal.word().length())) {
            cursor.at += literal.word().length();
            if (literal.isPython()) {
                notes.edit(ChangeKind.PYTHON_LITERAL, literal.word(), literal.json());
            }
            return literal.value();
        }
        return bareText();
    }

    /** Keys and top-level strings, which have no level, end at their first quote. */
    private String string(Notes.@Nullable Level level) {
        char[] chars = cursor.chars;
        int opening = cursor.at;
        char quote = chars[opening];
        boolean curly = quote > '\'';
        boolean plain = true;
        int closing = opening + 1;
        while (true) {
            closing = curly ? closing : cursor.pastPlain(closing, cursor.end, quote);
            if (closing >= cursor.end || chars[closing] == quote || (curly && Quotes.matches(quote, chars[closing]))) {
                break;
            }
            plain = false;
            closing += chars[closing] == '\\' ? 2 : 1;
        }
        if (level != null && closing < cursor.end && !Quotes.endsValue(cursor, closing, level.bracket)) {
            closing = InnerQuotes.findEnd(cursor, notes, opening, level.bracket);
            plain = false;
        }
        if (closing >= cursor.end) {
            closing = cursor.end;
            notes.endsInString = true;
            notes.stop(Fault.Kind.UNEXPECTED_END, closing);
        }
        cursor.at = Math.min(closing + 1, cursor.end);
        return plain
                ? cursor.text.substring(opening + 1, closing)
                : Backslashes.decode(cursor, notes, opening + 1, closing, findsLatex);
    }

    private void noteQuotes(char opening) {
        if (opening != '"' && !notes.stopped()) {
            notes.edit(ChangeKind.QUOTES_REPLACED, String.valueOf(opening), "\"");
        }
    }

    /** Whether a number or a literal ends here, and is not the start of an expression or a phrase. */
    private boolean endsToken(int past) {
        int next = cursor.pastBlanks(past);
        char c = Cursor.narrow(cursor.charAt(next));
        if (Cursor.isComma(c) || c == '}' || c == ']' || c == ')' || cursor.endsAt(next)) {
            return true;
        }
        boolean member = (next > past || Quotes.opens(c)) && cursor.keyStartsAt(next);
        boolean item = next > past && Quotes.startsItem(cursor, next);
        boolean inObject = notes.level != null && notes.level.bracket == '{';
        return (inObject ? member : item) || Gaps.commentStartsAt(cursor, next) || cursor.breaksLine(past, next);
    }

    /** Keeps what stands in a value's place as a string, for the reviewer. Outside an object it is likely prose. */
    private @Nullable JsonNode bareText() {
        int start = cursor.at;
        int past = start;
        while (past < cursor.end && ",}]{[\n".indexOf(cursor.chars[past]) < 0) {
            past++;
        }
        char ending = cursor.charAt(past);
        if (past >= cursor.end && notes.level != null && cursor.pastWord(start) + 1 >= past) {
            notes.stop(Fault.Kind.UNEXPECTED_END, cursor.end);
        } else if (notes.level == null || !notes.level.withinObject || ending == '{' || ending == '[') {
            notes.stop(Fault.Kind.NOT_A_VALUE, start);
        } else {
            cursor.at = past;
            notes.fault(past == start ? Fault.Kind.MISSING_VALUE : Fault.Kind.NOT_A_VALUE, start);
            return past == start
                    ? null
                    : TextNode.valueOf(cursor.text.substring(start, past).strip());
        }
        return null;
    }
}
