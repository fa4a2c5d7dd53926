package dev.sluice.engine.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.sluice.engine.json.WrittenNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSLT's operators and functions on numbers, in decimals. Its own use doubles, where 19.99 * 100 is under 1999. */
final class ExactNumbers {
    private static final int MAX_DIGITS = 2_000;
    private static final BigDecimal HALF = new BigDecimal("0.5");
    private static final Pattern NUMERAL = Pattern.compile("-?(\\d+(\\.\\d+)?|\\.\\d+)([eE][-+]?\\d+)?");

    private ExactNumbers() {}

    /** Null where JSLT's own result is right. */
    static @Nullable JsonNode operate(String operator, JsonNode left, JsonNode right) {
        if (!left.isNumber() || !right.isNumber()) {
            return null;
        }
        BigDecimal one = decimal(left);
        BigDecimal other = decimal(right);
        return switch (operator) {
            case "+" -> node(one.add(other));
            case "-" -> node(one.subtract(other));
            case "*" -> node(one.multiply(other));
            case "/" -> node(quotient(one, other));
            case "==" -> BooleanNode.valueOf(one.compareTo(other) == 0);
            case "!=" -> BooleanNode.valueOf(one.compareTo(other) != 0);
            case "<" -> BooleanNode.valueOf(one.compareTo(other) < 0);
            case "<=" -> BooleanNode.valueOf(one.compareTo(other) <= 0);
            case ">" -> BooleanNode.valueOf(one.compareTo(other) > 0);
            case ">=" -> BooleanNode.valueOf(one.compareTo(other) >= 0);
            default -> null;
        };
    }

    /** Null where JSLT's own result is right. */
    static @Nullable JsonNode call(String function, JsonNode[] args) {
        if (args.length == 0) {
            return null;
        }
        JsonNode first = args[0];
        if (function.equals("number")
                && first.isTextual()
                && NUMERAL.matcher(first.textValue()).matches()) {
            requireDigits(first.textValue().length());
            return node(decimal(DecimalNode.valueOf(new BigDecimal(first.textValue()))));
        } else if (function.equals("sum")
                && first.isArray()
                && first.valueStream().allMatch(JsonNode::isNumber)) {
            return node(first.valueStream().map(ExactNumbers::decimal).reduce(BigDecimal.ZERO, BigDecimal::add));
        }
        JsonNode last = args[args.length - 1];
        if (!first.isNumber() || !last.isNumber()) {
            return null;
        }
        return switch (function) {
            case "round" -> node(decimal(first).add(HALF).setScale(0, RoundingMode.FLOOR));
            case "floor" -> node(decimal(first).setScale(0, RoundingMode.FLOOR));
            case "ceiling" -> node(decimal(first).setScale(0, RoundingMode.CEILING));
            case "min" -> decimal(first).compareTo(decimal(last)) <= 0 ? first : last;
            case "max" -> decimal(first).compareTo(decimal(last)) >= 0 ? first : last;
            case "is-integer" -> BooleanNode.valueOf(isWhole(first));
            case "is-decimal" -> BooleanNode.valueOf(!isWhole(first));
            case "mod", "modulo" ->
                isWhole(first) && isWhole(last)
                        ? node(new BigDecimal(first.bigIntegerValue()
                                .mod(last.bigIntegerValue().abs())))
                        : null;
            default -> null;
        };
    }

    private static BigDecimal quotient(BigDecimal one, BigDecimal other) {
        // A quotient that ends has at most this many digits; one that does not keeps 34.
        int digits = one.precision() + 4 * other.precision();
        BigDecimal full = one.divide(other, new MathContext(digits));
        return full.multiply(other).compareTo(one) == 0 ? full : one.divide(other, MathContext.DECIMAL128);
    }

    private static boolean isWhole(JsonNode number) {
        return number.isIntegralNumber()
                || (number instanceof WrittenNumber && decimal(number).scale() == 0);
    }

    private static BigDecimal decimal(JsonNode number) {
        BigDecimal value = number.decimalValue();
        requireDigits(value.precision() + Math.abs((long) value.scale()));
        return value;
    }

    private static void requireDigits(long digits) {
        if (digits > MAX_DIGITS) {
            throw new ArithmeticException("a number has more than " + MAX_DIGITS + " digits");
        }
        Meter.spend(digits + digits * digits / 100);
    }

    private static JsonNode node(BigDecimal value) {
        BigDecimal shortest = value.stripTrailingZeros();
        if (shortest.scale() > 0) {
            return DecimalNode.valueOf(shortest);
        }
        BigInteger whole = shortest.toBigInteger();
        return whole.bitLength() < Long.SIZE ? LongNode.valueOf(whole.longValue()) : BigIntegerNode.valueOf(whole);
    }
}
