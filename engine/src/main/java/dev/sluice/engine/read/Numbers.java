package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.sluice.engine.json.WrittenNumber;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** JSON's numbers, and no others: {@code 007}, {@code 1_000} and {@code .5} may each mean something else. */
public final class Numbers {
    static final int MAX_LENGTH = 1_000;
    static final int MAX_EXPONENT_DIGITS = 9;

    private static final int DIGITS_OF_A_LONG = 18;

    private Numbers() {}

    /** The number that the whole text spells, if it is one and within the limits. */
    public static @Nullable JsonNode parse(String text) {
        return !text.isEmpty() && end(text, 0, text.length()) == text.length() ? node(text, 0, text.length()) : null;
    }

    /** The offset past the longest number that starts here: {@code start} if there is none. */
    static int end(String text, int start, int limit) {
        int first = start < limit && text.charAt(start) == '-' ? start + 1 : start;
        int at = pastDigits(text, first, limit);
        if (at == first) {
            return start;
        }
        if (text.charAt(first) == '0') {
            at = first + 1;
        }
        if (at < limit && text.charAt(at) == '.' && pastDigits(text, at + 1, limit) > at + 1) {
            at = pastDigits(text, at + 1, limit);
        }
        if (at + 1 < limit && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
            int digits = text.charAt(at + 1) == '+' || text.charAt(at + 1) == '-' ? at + 2 : at + 1;
            int past = pastDigits(text, digits, limit);
            at = past > digits ? past : at;
        }
        return at;
    }

    /** The value of a well-formed number, or null past the limits. */
    static @Nullable JsonNode node(String text, int start, int end) {
        if (end - start > MAX_LENGTH) {
            return null;
        }
        boolean whole = pastDigits(text, start + 1, end) == end;
        if (whole && end - start > DIGITS_OF_A_LONG) {
            return new BigIntegerNode(new BigInteger(text.substring(start, end)));
        }
        if (whole && !text.startsWith("-0", start)) {
            long value = Long.parseLong(text, start, end, 10);
            return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
        }
        String number = text.substring(start, end);
        int exponent = Math.max(number.indexOf('e'), number.indexOf('E'));
        int digits = number.length() - exponent - (Cursor.isDigit(number.charAt(exponent + 1)) ? 1 : 2);
        return exponent >= 0 && digits > MAX_EXPONENT_DIGITS ? null : new WrittenNumber(number);
    }

    static int pastDigits(String text, int start, int limit) {
        int at = start;
        while (at < limit && Cursor.isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
