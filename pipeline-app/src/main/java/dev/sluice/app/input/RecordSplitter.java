package dev.sluice.app.input;

import static dev.sluice.app.input.ByteCursor.END;

import dev.sluice.engine.event.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in JSON Lines, pretty-printed objects and arrays of objects, and judges none of them. Brackets say
 * where a sound record ends. Indentation says where a broken one does, so that it takes no other record with it.
 */
final class RecordSplitter {
    private static final int MAX_LOOK_AHEAD = 1 << 16;

    private final ByteCursor in;
    private long line = 1;
    private long recordLine;
    private int indent;
    private boolean atLineStart = true;
    private boolean inArray;
    private boolean itemExpected;

    RecordSplitter(ByteCursor in) {
        this.in = in;
    }

    /** The line on which the latest record starts. */
    long line() {
        return recordLine;
    }

    /** The next record, cut to one byte over the size limit, or null at the end. */
    byte @Nullable [] next() throws IOException {
        int first = skipToRecord();
        recordLine = line;
        inArray &= itemExpected || first == END;
        itemExpected = false;
        if (first == END) {
            // An array that never closes has lost its end, which must be reported as a record that is cut short.
            boolean cutShort = inArray;
            inArray = false;
            return cutShort ? new byte[] {'{'} : null;
        }
        if (!inArray) {
            int length = in.restOfLine(Limits.MAX_EVENT_BYTES);
            if (length <= Limits.MAX_EVENT_BYTES) {
                while (isSpace(in.peek(length - 1))) {
                    length--;
                }
                if (first != '{' || in.peek(length - 1) == '}') {
                    atLineStart = false;
                    return in.takeUpTo(length);
                }
            }
        }
        return scan();
    }

    private int skipToRecord() throws IOException {
        while (true) {
            int next = current();
            if (next == 0xEF && in.skipByteOrderMark()) {
                continue;
            }
            if (inArray && (next == ',' || next == ']')) {
                inArray = next == ',';
                itemExpected = true;
            } else if (!inArray && next == '[' && opensArrayOfRecords()) {
                inArray = true;
                itemExpected = true;
            } else if (!isSpace(next)) {
                return next;
            }
            pass(next);
        }
    }

    private boolean opensArrayOfRecords() throws IOException {
        int next = in.peek(pastSpace(1));
        return next == '{' || next == ']';
    }

    private byte[] scan() throws IOException {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        int ownIndent = indent;
        boolean unindented = in.peek(0) == '{' && opensUnindentedObject();
        int depth = 0;
        int previous = END;
        boolean inString = false;
        boolean escaped = false;
        for (int next = current(); next != END; next = current()) {
            if (inArray && depth <= 0 && !inString && (next == ',' || next == ']')) {
                return record.toByteArray();
            }
            if (next == '\n' && (depth <= 0 || (inString && line == recordLine))) {
                return record.toByteArray();
            }
            pass(next);
            if (record.size() <= Limits.MAX_EVENT_BYTES) {
                record.write(next);
            }
            if (next == '\n') {
                inString = false;
                escaped = false;
                if (startsAnotherRecord(ownIndent, unindented, previous)) {
                    itemExpected = true;
                    return record.toByteArray();
                }
            } else if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else if (!isSpace(next)) {
                inString = next == '"';
                depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
                previous = next;
            }
        }
        // A record that the end of the file cuts short already tells that the array is not whole.
        inArray &= depth <= 0;
        return record.toByteArray();
    }

    /** Whether the object has a field to a line but no indentation, which then says nothing of its structure. */
    private boolean opensUnindentedObject() throws IOException {
        int key = pastSpace(1);
        return in.peek(key) == '"' && in.peek(key - 1) == '\n';
    }

    private boolean startsAnotherRecord(int ownIndent, boolean unindented, int previous) throws IOException {
        int spaces = 0;
        while (spaces <= ownIndent && (in.peek(spaces) == ' ' || in.peek(spaces) == '\t')) {
            spaces++;
        }
        if (spaces > ownIndent) {
            return false;
        }
        int first = in.peek(spaces);
        return unindented
                ? first == '{' && previous != '[' && previous != ','
                : first != END && "}]\",\r\n".indexOf(first) < 0;
    }

    /** A carriage return with no line feed after it ends a line too. */
    private int current() throws IOException {
        int next = in.peek(0);
        return next == '\r' && in.peek(1) != '\n' ? '\n' : next;
    }

    private int pastSpace(int from) throws IOException {
        int ahead = from;
        while (ahead < MAX_LOOK_AHEAD && isSpace(in.peek(ahead))) {
            ahead++;
        }
        return ahead;
    }

    private void pass(int next) {
        in.advance();
        if (next == '\n') {
            line++;
            indent = 0;
            atLineStart = true;
        } else if (atLineStart && isSpace(next)) {
            indent = Math.min(indent + 1, MAX_LOOK_AHEAD);
        } else {
            atLineStart = false;
        }
    }

    private static boolean isSpace(int next) {
        return next == ' ' || next == '\t' || next == '\r' || next == '\n';
    }
}
