package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.json.WrittenNumber;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/**
 * The one reader, for strict and broken JSON alike. It notes an edit wherever it departs from JSON's grammar, and a
 * fault wherever that would take a guess; text with neither is strict JSON. It never backtracks and never throws.
 */
public final class Reader {
    public static final int MAX_DEPTH = 256;

    private final Cursor cursor;
    private final Notes notes = new Notes();
    private final Scalars scalars;
    private final boolean finished;
    private final boolean fenced;
    private int maxDepth = MAX_DEPTH;

    private Reader(Cursor cursor, boolean findsLatex, boolean finished, boolean fenced) {
        this.cursor = cursor;
        this.scalars = new Scalars(cursor, notes, findsLatex);
        this.finished = finished;
        this.fenced = fenced;
    }

    /** Reads a text that should be one value and nothing else, such as a reviewer's edit or JSON inside a string. */
    public static Reading readWhole(String text, boolean findsLatex) {
        return readWhole(text, findsLatex, new Allowance());
    }

    /** The same for a text that is a part of a larger output. */
    public static Reading readWhole(String text, boolean findsLatex, Allowance allowance) {
        return readWhole(text, findsLatex, MAX_DEPTH, allowance);
    }

    /** Reads JSON that Sluice wrote around a document, and that may therefore be larger and deeper than any document. */
    public static Reading readOwn(String json, int maxDepth) {
        return readWhole(json, false, maxDepth, Allowance.unlimited());
    }

    private static Reading readWhole(String text, boolean findsLatex, int maxDepth, Allowance allowance) {
        Cursor cursor = new Cursor(text, Blanks.skipBackward(text, 0, text.length()), allowance);
        int start = Blanks.skipForward(text, 0, cursor.end);
        Reader reader = new Reader(cursor, findsLatex, false, false);
        reader.maxDepth = maxDepth;
        cursor.at = start;
        JsonNode value = reader.value();
        if (cursor.at < cursor.end) {
            reader.notes.stop(Fault.Kind.UNEXPECTED_TEXT, cursor.at);
        }
        return reader.finish(value, start);
    }

    /**
     * Reads the value that starts at the offset.
     *
     * @param finished the model is known to have finished, so brackets may be closed at the end of the text
     * @param fenced a fence opened before the value, so brackets may be closed where it closes
     */
    static Reading read(Cursor cursor, int start, boolean findsLatex, boolean finished, boolean fenced) {
        Reader reader = new Reader(cursor, findsLatex, finished, fenced);
        cursor.at = start;
        return reader.finish(reader.value(), start);
    }

    private Reading finish(@Nullable JsonNode value, int start) {
        return notes.finish(value == null ? MissingNode.getInstance() : value, start, cursor.at, cursor.allowance);
    }

    private @Nullable JsonNode value() {
        char bracket = Cursor.narrow(cursor.current());
        if (bracket != '{' && bracket != '[' && (bracket != '(' || notes.level == null)) {
            if (cursor.at < cursor.end) {
                JsonNode scalar = scalars.value();
                return scalar == null || !isPart(scalar) || takePart() ? scalar : null;
            }
            notes.stop(Fault.Kind.UNEXPECTED_END, cursor.end);
            return null;
        }
        Notes.Level level = new Notes.Level(notes.level, bracket);
        if (level.depth > maxDepth) {
            notes.stop(Fault.Kind.TOO_DEEP, cursor.at);
            return null;
        }
        if (!takePart()) {
            return null;
        }
        notes.level = level;
        take(bracket);
        JsonNode value = bracket == '{' ? object(level) : list(level);
        if (!notes.stopped()) {
            notes.level = level.parent;
        }
        return value;
    }

    private static boolean isPart(JsonNode scalar) {
        return scalar instanceof TextNode || scalar instanceof WrittenNumber || scalar instanceof BigIntegerNode;
    }

    private JsonNode object(Notes.Level level) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        int boundaryEdits = notes.boundaryEdits;
        boolean doubled = cursor.current() == '{';
        if (doubled) {
            cursor.at++;
            notes.edit(ChangeKind.DOUBLED_BRACES, "{{", "{");
        }
        for (boolean more = hasFirst('}'); more; more = hasNext(level, '}')) {
            if (!skipEllipsis()) {
                member(object, level);
            }
        }
        if (doubled && !notes.stopped()) {
            if (cursor.current() == '}') {
                cursor.at++;
            } else {
                stopHere();
            }
        }
        if (notes.boundaryEdits != boundaryEdits) {
            notes.markUnsure(object);
        }
        return object;
    }

    private void member(ObjectNode object, Notes.Level level) {
        int start = cursor.at;
        String key = scalars.key(level);
        if (key == null || !takePart()) {
            return;
        }
        if (!Cursor.isColon(Gaps.skip(cursor, notes))) {
            stopHere();
            return;
        }
        take(':');
        Gaps.skip(cursor, notes);
        JsonNode value = value();
        JsonNode earlier = value == null ? null : object.putIfAbsent(key, value);
        if (value == null || earlier == null) {
            return;
        }
        if (JsonValues.same(earlier, value)) {
            notes.edit(ChangeKind.DUPLICATE_KEY_REMOVED, JsonValues.excerpt(cursor.text, start, cursor.at), null);
        } else {
            notes.fault(Fault.Kind.DUPLICATE_KEY, start);
        }
    }

    private JsonNode list(Notes.Level level) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        int start = cursor.at - 1;
        char closing = level.bracket == '(' ? ')' : ']';
        for (boolean more = hasFirst(closing); more; more = hasNext(level, closing)) {
            level.index = list.size();
            JsonNode item = skipEllipsis() ? null : value();
            if (item != null) {
                list.add(item);
            }
        }
        if (closing == ')' && !notes.stopped()) {
            // Without a comma, parentheses make an expression and not a tuple.
            if (list.size() == 1 && cursor.chars[Blanks.skipBackward(cursor.text, start, cursor.at - 1) - 1] != ',') {
                notes.fault(Fault.Kind.NOT_A_VALUE, start);
            }
            notes.edit(ChangeKind.PYTHON_LITERAL, "()", "[]");
        }
        return list;
    }

    private boolean hasFirst(char closing) {
        if (Cursor.narrow(Gaps.skip(cursor, notes)) != closing) {
            return true;
        }
        take(closing);
        return false;
    }

    /** Passes what follows a member or an item, and says whether another one comes. */
    private boolean hasNext(Notes.Level level, char closing) {
        if (notes.stopped()) {
            return false;
        }
        level.key = null;
        level.index = -1;
        int valueEnd = cursor.at;
        char c = Cursor.narrow(Gaps.skip(cursor, notes));
        if (Cursor.isComma(c)) {
            take(',');
            if (hasFirst(closing)) {
                return true;
            }
            notes.edit(ChangeKind.COMMA_REMOVED, ",", null);
        } else if (c == closing) {
            take(closing);
        } else if (cursor.endsAt(cursor.at)) {
            closeAtEnd(valueEnd, closing);
        } else {
            return supplyComma(level, valueEnd, c);
        }
        return false;
    }

    /** A comment before the end may have swallowed the rest of the document, so nothing is closed after one. */
    private void closeAtEnd(int valueEnd, char closing) {
        boolean knownToEnd = cursor.at < cursor.end ? fenced : finished;
        if (knownToEnd && cursor.pastSpace(valueEnd) == cursor.at) {
            cursor.at = valueEnd;
            notes.edit(ChangeKind.BRACKET_CLOSED, null, String.valueOf(closing));
        } else {
            notes.stop(Fault.Kind.UNEXPECTED_END, cursor.at);
        }
    }

    private boolean supplyComma(Notes.Level level, int valueEnd, char next) {
        boolean newLine = cursor.breaksLine(valueEnd, cursor.at);
        boolean startsItem = Quotes.startsItem(cursor, cursor.at) || (newLine && (next == '(' || next == '-'));
        if (!isEllipsis() && !(level.bracket == '{' ? cursor.keyStartsAt(cursor.at) : startsItem)) {
            stopHere();
            return false;
        }
        // On one line, 1 234 may be a single number, and [1, 2][0] picks an item.
        char last = cursor.chars[valueEnd - 1];
        boolean thousands =
                Cursor.isDigit(last) && Numbers.pastDigits(cursor.text, cursor.at, cursor.end) == cursor.at + 3;
        boolean subscript = next == '[' && valueEnd == cursor.at && last != ']';
        if (!newLine && (thousands || subscript)) {
            notes.fault(Fault.Kind.AMBIGUOUS_SEPARATOR, valueEnd);
        }
        notes.edit(ChangeKind.COMMA_ADDED, null, ",");
        return true;
    }

    private boolean isEllipsis() {
        return cursor.current() == '…' || (cursor.current() == '.' && cursor.charAt(cursor.at + 1) == '.');
    }

    private boolean skipEllipsis() {
        if (!isEllipsis()) {
            return false;
        }
        notes.fault(Fault.Kind.OMITTED_ITEMS, cursor.at);
        while (cursor.current() == '.' || cursor.current() == '…') {
            cursor.at++;
        }
        return true;
    }

    /** Passes a mark that is either this one or its full-width form. */
    private void take(char mark) {
        if (cursor.current() != mark) {
            notes.edit(ChangeKind.PUNCTUATION_REPLACED, String.valueOf(cursor.current()), String.valueOf(mark));
        }
        cursor.at++;
    }

    private boolean takePart() {
        boolean room = cursor.allowance.takePart();
        if (!room) {
            notes.stop(Fault.Kind.TOO_MANY_PARTS, cursor.at);
        }
        return room;
    }

    private void stopHere() {
        notes.stop(cursor.at >= cursor.end ? Fault.Kind.UNEXPECTED_END : Fault.Kind.UNEXPECTED_TEXT, cursor.at);
    }
}
