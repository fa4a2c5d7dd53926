package dev.sluice.engine.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.schibsted.spt.data.jslt.Expression;
import com.schibsted.spt.data.jslt.Function;
import com.schibsted.spt.data.jslt.impl.AbstractNode;
import com.schibsted.spt.data.jslt.impl.AbstractOperator;
import com.schibsted.spt.data.jslt.impl.ArraySlicer;
import com.schibsted.spt.data.jslt.impl.BiggerComparison;
import com.schibsted.spt.data.jslt.impl.BiggerOrEqualComparison;
import com.schibsted.spt.data.jslt.impl.BuiltinFunctions;
import com.schibsted.spt.data.jslt.impl.DivideOperator;
import com.schibsted.spt.data.jslt.impl.EqualsComparison;
import com.schibsted.spt.data.jslt.impl.ExpressionNode;
import com.schibsted.spt.data.jslt.impl.MacroExpression;
import com.schibsted.spt.data.jslt.impl.MinusOperator;
import com.schibsted.spt.data.jslt.impl.MultiplyOperator;
import com.schibsted.spt.data.jslt.impl.ObjectExpression;
import com.schibsted.spt.data.jslt.impl.PlusOperator;
import com.schibsted.spt.data.jslt.impl.Scope;
import com.schibsted.spt.data.jslt.impl.SmallerComparison;
import com.schibsted.spt.data.jslt.impl.SmallerOrEqualsComparison;
import com.schibsted.spt.data.jslt.impl.UnequalsComparison;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Makes a compiled program count its steps and compute in decimals. JSLT has no hook for either, and its tree does not
 * show all its branches, so they are found and replaced by reflection.
 */
final class Guards {
    /** Every decimal of this many digits survives a double. */
    private static final int EXACT_DIGITS = 15;

    /** By class, since some of JSLT's comparisons report the wrong sign. */
    private static final Map<Class<?>, String> SIGNS = Map.of(
            PlusOperator.class, "+",
            MinusOperator.class, "-",
            MultiplyOperator.class, "*",
            DivideOperator.class, "/",
            EqualsComparison.class, "==",
            UnequalsComparison.class, "!=",
            SmallerComparison.class, "<",
            SmallerOrEqualsComparison.class, "<=",
            BiggerComparison.class, ">",
            BiggerOrEqualComparison.class, ">=");

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Guards() {}

    /** Throws an {@link IllegalArgumentException} for a constant that JSLT's parser has rounded. */
    static Expression install(Expression program) {
        try {
            new Guards().visit(program);
            return program;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private void visit(Object part) throws IllegalAccessException {
        if (!seen.add(part)) {
            return;
        } else if (part instanceof JsonNode constant) {
            requireExact(constant);
        } else if (part instanceof Map<?, ?> functions) {
            visit(functions.values().toArray());
        } else if (part instanceof Object[] parts) {
            for (int i = 0; i < parts.length; i++) {
                if (parts[i] != null) {
                    parts[i] = guarded(parts.getClass().getComponentType(), parts[i]);
                }
            }
        }
        for (Class<?> type = part.getClass(); isJslt(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    Object branch = field.get(part);
                    if (branch != null) {
                        field.set(part, guarded(field.getType(), branch));
                    }
                }
            }
        }
    }

    private Object guarded(Class<?> place, Object part) throws IllegalAccessException {
        if (part instanceof Function function && function.getClass().getEnclosingClass() == BuiltinFunctions.class) {
            return place == Function.class ? new GuardedFunction(function) : part;
        }
        visit(part);
        return place == ExpressionNode.class && part instanceof ExpressionNode node ? new Step(node) : part;
    }

    private static boolean isJslt(Class<?> type) {
        return type.getPackageName().equals(Scope.class.getPackageName()) && !type.isArray();
    }

    private static void requireExact(JsonNode constant) {
        if (constant.isDouble()
                && (!Double.isFinite(constant.doubleValue())
                        || constant.decimalValue().stripTrailingZeros().precision() > EXACT_DIGITS)) {
            throw new IllegalArgumentException("JSLT rounds a constant to " + constant.asText()
                    + "; write it as text, as in number(\"0.1\"), to keep it exact");
        }
        constant.forEach(Guards::requireExact);
    }

    private static final class Step extends AbstractNode {
        private final ExpressionNode node;
        private final String sign;

        Step(ExpressionNode node) {
            super(null);
            this.node = node;
            this.sign = SIGNS.getOrDefault(node.getClass(), "");
        }

        @Override
        public JsonNode apply(Scope scope, JsonNode input) {
            Meter.spend(1);
            if (!sign.isEmpty() && node instanceof AbstractOperator operator) {
                return operate(
                        operator,
                        operator.getLeft().apply(scope, input),
                        operator.getRight().apply(scope, input));
            }
            JsonNode value = node.apply(scope, input);
            // These copy or read a whole value in one step.
            return node instanceof ArraySlicer || node instanceof ObjectExpression || node instanceof MacroExpression
                    ? copied(value)
                    : value;
        }

        private static JsonNode copied(JsonNode value) {
            Meter.spend(value.size());
            Meter.spendOnText(value.isTextual() ? value.textValue().length() : 0);
            return value;
        }

        private JsonNode operate(AbstractOperator operator, JsonNode left, JsonNode right) {
            JsonNode exact = ExactNumbers.operate(sign, left, right);
            if (exact != null) {
                return exact;
            } else if (left.isNull() || right.isNull()) {
                return operator.perform(left, right);
            } else if (sign.equals("*")) {
                // Text times a number repeats it.
                Meter.spend((long) (Math.abs(left.isNumber() ? left.doubleValue() : right.doubleValue())
                        * (1 + (left.isNumber() ? right : left).asText().length())));
            } else if (sign.equals("/") || sign.equals("-")) {
                // JSLT reads text as a number here.
                JsonNode one = ExactNumbers.call("number", new JsonNode[] {left});
                JsonNode other = ExactNumbers.call("number", new JsonNode[] {right});
                if (one != null || other != null) {
                    return operate(operator, one == null ? left : one, other == null ? right : other);
                }
            }
            return operator.perform(Meter.weigh(left), Meter.weigh(right));
        }
    }
}
