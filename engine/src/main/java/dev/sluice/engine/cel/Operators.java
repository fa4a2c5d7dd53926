package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.json.WrittenNumber;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** CEL's operators on JSON values. Numbers are exact decimals, and a whole number divides as an integer. */
final class Operators {
    /** Adding 1 to 1e999999999 would fill the heap. */
    private static final int MAX_DIGITS = 2_000;

    private Operators() {}

    static boolean truth(JsonNode value) {
        return expect(value, value.isBoolean(), "true or false").booleanValue();
    }

    static String text(JsonNode value) {
        return expect(value, value.isTextual(), "a string").textValue();
    }

    static BigDecimal number(JsonNode value) {
        BigDecimal number = expect(value, value.isNumber(), "a number").decimalValue();
        if (number.precision() > MAX_DIGITS || Math.abs((long) number.scale()) > MAX_DIGITS) {
            throw new EvaluationException("a number has more than " + MAX_DIGITS + " digits");
        }
        return number;
    }

    static JsonNode present(JsonNode member, String name) {
        if (member.isMissingNode()) {
            throw new EvaluationException("there is no " + JsonValues.excerpt(name));
        }
        return member;
    }

    static JsonNode mapOrAbsent(JsonNode value) {
        return expect(value, value.isObject() || value.isNull() || value.isMissingNode(), "a map");
    }

    /** The items of a list, or the keys of a map. */
    static Iterator<? extends JsonNode> items(JsonNode value) {
        return expect(value, value.isContainerNode(), "a list or a map").isArray()
                ? value.elements()
                : value.propertyStream()
                        .map(member -> TextNode.valueOf(member.getKey()))
                        .iterator();
    }

    static JsonNode index(JsonNode owner, JsonNode key) {
        if (!owner.isArray()) {
            return present(owner.path(text(key)), key.asText());
        }
        expect(key, key.canConvertToInt() && key.canConvertToExactIntegral(), "an index");
        return present(owner.path(key.intValue()), "item " + key.asText());
    }

    static boolean same(JsonNode one, JsonNode other, Scope scope) {
        scope.spendOnText(one.isTextual() ? one.textValue().length() : 0);
        if (!one.isContainerNode()) {
            return JsonValues.same(one, other);
        }
        return one.getNodeType() == other.getNodeType()
                && one.size() == other.size()
                && (one.isArray()
                        ? IntStream.range(0, one.size()).allMatch(i -> same(one.path(i), other.path(i), scope))
                        : one.propertyStream()
                                .allMatch(member -> same(member.getValue(), other.path(member.getKey()), scope)));
    }

    static boolean isIn(JsonNode item, JsonNode owner, Scope scope) {
        if (expect(owner, owner.isContainerNode(), "a list or a map").isObject()) {
            return item.isTextual() && owner.has(item.textValue());
        }
        for (JsonNode member : owner) {
            if (same(item, member, scope)) {
                return true;
            }
        }
        return false;
    }

    static int compare(JsonNode one, JsonNode other, Scope scope) {
        if (one.isTextual()) {
            scope.spendOnText(text(one).length() + (long) text(other).length());
            return Arrays.compare(
                    text(one).codePoints().toArray(), text(other).codePoints().toArray());
        }
        return one.isBoolean()
                ? Boolean.compare(truth(one), truth(other))
                : number(one).compareTo(number(other));
    }

    static JsonNode add(JsonNode one, JsonNode other, Scope scope) {
        if (one.isTextual()) {
            scope.budget.spend(text(one).length() + (long) text(other).length());
            return TextNode.valueOf(text(one) + text(other));
        } else if (one instanceof ArrayNode first && other instanceof ArrayNode second) {
            scope.budget.spend(first.size() + (long) second.size());
            return first.arrayNode().addAll(first).addAll(second);
        }
        return compute(one, other, BigDecimal::add, scope);
    }

    static JsonNode divide(JsonNode one, JsonNode other, Scope scope) {
        return compute(
                one,
                other,
                isWhole(one) && isWhole(other)
                        ? BigDecimal::divideToIntegralValue
                        : (a, b) -> a.divide(b, MathContext.DECIMAL128),
                scope);
    }

    static JsonNode compute(JsonNode one, JsonNode other, BinaryOperator<BigDecimal> operation, Scope scope) {
        try {
            BigDecimal result = operation.apply(number(one), number(other));
            scope.budget.spend(number(one).precision() + (long) result.precision());
            return isWhole(one) && isWhole(other)
                    ? BigIntegerNode.valueOf(result.toBigInteger())
                    : DecimalNode.valueOf(result);
        } catch (ArithmeticException e) {
            throw new EvaluationException("it divides by zero");
        }
    }

    static String typeOf(JsonNode value) {
        return switch (value.getNodeType()) {
            case NUMBER -> isWhole(value) ? "int" : "double";
            case STRING -> "string";
            case BOOLEAN -> "bool";
            case ARRAY -> "list";
            case OBJECT -> "map";
            case NULL -> "null_type";
            default -> "time";
        };
    }

    private static boolean isWhole(JsonNode number) {
        return number.isIntegralNumber()
                || (number instanceof WrittenNumber && number.decimalValue().scale() == 0);
    }

    private static JsonNode expect(JsonNode value, boolean fits, String wanted) {
        if (!fits) {
            throw new EvaluationException("it needs " + wanted + ", but found "
                    + (value.isNull() ? "null" : "a value of type " + typeOf(value)));
        }
        return value;
    }
}
