package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.ast.CelExpr;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the operator or function of a call: one that must be exact or is common here, and the library's otherwise. */
final class Functions {
    private static final Set<String> ON_ANY_VALUE = Set.of("_==_", "_!=_", "@in", "dyn");

    interface Body {
        JsonNode apply(List<JsonNode> args, Scope scope);
    }

    private interface Binary {
        JsonNode apply(JsonNode one, JsonNode other, Scope scope);
    }

    private Functions() {}

    /** @throws IllegalArgumentException if CEL has no such function */
    static Body find(CelExpr.CelCall call, int arity) {
        Library library = new Library(call.function(), call.target().isPresent(), arity);
        Body own = arity == 1 ? unary(call.function()) : arity == 2 ? binary(call) : null;
        if (own == null) {
            library.compile();
            return library;
        } else if (ON_ANY_VALUE.contains(call.function())) {
            return own;
        }
        // Timestamps and durations are the library's values, and only it can compute with them.
        return (args, scope) ->
                (args.get(0).isPojo() || args.get(arity - 1).isPojo() ? library : own).apply(args, scope);
    }

    private static @Nullable Body unary(String name) {
        return switch (name) {
            case "!_" -> (args, scope) -> BooleanNode.valueOf(!Operators.truth(args.get(0)));
            case "-_" ->
                (args, scope) -> Operators.compute(LongNode.valueOf(0), args.get(0), BigDecimal::subtract, scope);
            case "dyn" -> (args, scope) -> args.get(0);
            case "type" -> (args, scope) -> TextNode.valueOf(Operators.typeOf(args.get(0)));
            case "int" ->
                (args, scope) ->
                        BigIntegerNode.valueOf(numberIn(args.get(0), true).toBigInteger());
            case "double" -> (args, scope) -> DecimalNode.valueOf(numberIn(args.get(0), false));
            case "string" ->
                (args, scope) -> TextNode.valueOf(
                        args.get(0).isNumber() || args.get(0).isBoolean()
                                ? args.get(0).asText()
                                : Operators.text(args.get(0)));
            case "size" ->
                (args, scope) -> LongNode.valueOf(
                        args.get(0).isContainerNode()
                                ? args.get(0).size()
                                : read(args.get(0), scope).codePoints().count());
            case "trim" -> (args, scope) -> TextNode.valueOf(trim(read(args.get(0), scope)));
            default -> null;
        };
    }

    private static @Nullable Body binary(CelExpr.CelCall call) {
        Binary body = switch (call.function()) {
            case "_==_" -> (a, b, scope) -> BooleanNode.valueOf(Operators.same(a, b, scope));
            case "_!=_" -> (a, b, scope) -> BooleanNode.valueOf(!Operators.same(a, b, scope));
            case "_<_" -> (a, b, scope) -> BooleanNode.valueOf(Operators.compare(a, b, scope) < 0);
            case "_<=_" -> (a, b, scope) -> BooleanNode.valueOf(Operators.compare(a, b, scope) <= 0);
            case "_>_" -> (a, b, scope) -> BooleanNode.valueOf(Operators.compare(a, b, scope) > 0);
            case "_>=_" -> (a, b, scope) -> BooleanNode.valueOf(Operators.compare(a, b, scope) >= 0);
            case "@in" -> (a, b, scope) -> BooleanNode.valueOf(Operators.isIn(a, b, scope));
            case "_[_]" -> (a, b, scope) -> Operators.index(a, b);
            case "_+_" -> Operators::add;
            case "_-_" -> (a, b, scope) -> Operators.compute(a, b, BigDecimal::subtract, scope);
            case "_*_" -> (a, b, scope) -> Operators.compute(a, b, BigDecimal::multiply, scope);
            case "_/_" -> Operators::divide;
            case "_%_" -> (a, b, scope) -> Operators.compute(a, b, BigDecimal::remainder, scope);
            case "startsWith" ->
                (a, b, scope) -> BooleanNode.valueOf(Operators.text(a).startsWith(read(b, scope)));
            case "endsWith" ->
                (a, b, scope) -> BooleanNode.valueOf(Operators.text(a).endsWith(read(b, scope)));
            case "contains" -> Functions::contains;
            case "matches" -> matches(call.args().get(call.args().size() - 1));
            default -> null;
        };
        return body == null ? null : (args, scope) -> body.apply(args.get(0), args.get(1), scope);
    }

    /** Java's search may read the part again at each place of the text. */
    private static JsonNode contains(JsonNode text, JsonNode part, Scope scope) {
        scope.spendOnText(
                Operators.text(text).length() * (1L + Operators.text(part).length() / 64));
        return BooleanNode.valueOf(text.textValue().contains(part.textValue()));
    }

    /** The pattern is a literal, so that its faults show at load and no answer can choose what it costs. */
    private static Binary matches(CelExpr literal) {
        if (literal.getKind() != CelExpr.ExprKind.Kind.CONSTANT
                || literal.constant().getKind() != dev.cel.common.ast.CelConstant.Kind.STRING_VALUE) {
            throw new IllegalArgumentException("the pattern of matches must be a string in quotes");
        }
        try {
            com.google.re2j.Pattern pattern =
                    com.google.re2j.Pattern.compile(literal.constant().stringValue());
            return (text, unused, scope) -> {
                scope.budget.spend(Operators.text(text).length());
                return BooleanNode.valueOf(pattern.matcher(text.textValue()).find());
            };
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static String read(JsonNode value, Scope scope) {
        scope.spendOnText(Operators.text(value).length());
        return value.textValue();
    }

    /** Unlike {@link String#strip}, CEL also removes the spaces that do not break. */
    private static String trim(String text) {
        IntPredicate blank = i -> Character.isWhitespace(text.charAt(i))
                || Character.isSpaceChar(text.charAt(i))
                || text.charAt(i) == 0x85;
        int start = 0;
        int end = text.length();
        while (start < end && blank.test(start)) {
            start++;
        }
        while (start < end && blank.test(end - 1)) {
            end--;
        }
        return text.substring(start, end);
    }

    private static BigDecimal numberIn(JsonNode value, boolean whole) {
        if (!value.isTextual()) {
            return Operators.number(value);
        } else if (!value.textValue()
                .matches(
                        whole
                                ? "[-+]?\\d{1,100}"
                                : "[-+]?(\\d{1,100}\\.?|\\d{0,100}\\.\\d{1,100})([eE][-+]?\\d{1,3})?")) {
            throw new EvaluationException("a string does not hold " + (whole ? "an integer" : "a number"));
        }
        return new BigDecimal(value.textValue());
    }
}
