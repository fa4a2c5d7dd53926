package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.primitives.UnsignedLong;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.runtime.CelRuntime;
import dev.sluice.engine.json.JsonValues;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of cel-java's functions, such as {@code timestamp} or {@code split}. Its runtime is slow to start, so it loads at need. */
final class Library implements Functions.Body {
    private static final int MAX_ARITY = 4;
    private static final int STEPS_PER_CALL = 50;

    private final String name;
    private final boolean hasTarget;
    private final int arity;
    private volatile CelRuntime.@Nullable Program program;

    Library(String name, boolean hasTarget, int arity) {
        this.name = name;
        this.hasTarget = hasTarget;
        this.arity = arity;
    }

    /** @throws IllegalArgumentException if there is no such function */
    CelRuntime.Program compile() {
        CelRuntime.Program compiled = program;
        if (compiled == null) {
            String args = IntStream.range(hasTarget ? 1 : 0, arity)
                    .mapToObj(i -> "a" + i)
                    .collect(Collectors.joining(", "));
            String call = name.matches("_\\W+_")
                    ? "a0 " + name.replace("_", "") + " a1"
                    : (hasTarget ? "a0." : "") + name + "(" + args + ")";
            try {
                compiled = Shared.CEL.createProgram(Shared.CEL.compile(call).getAst());
            } catch (CelException e) {
                throw new IllegalArgumentException("CEL has no function " + name + " that is called in this way", e);
            }
            program = compiled;
        }
        return compiled;
    }

    @Override
    public JsonNode apply(List<JsonNode> args, Scope scope) {
        Map<String, Object> variables = new HashMap<>();
        args.forEach(arg -> variables.put("a" + variables.size(), toJava(arg, scope)));
        // A search or a replacement can cost the product of its texts, and is paid for before it fills the heap.
        long longest = args.stream()
                .skip(1)
                .mapToLong(arg -> arg.asText().length())
                .max()
                .orElse(0);
        scope.budget.spend(STEPS_PER_CALL);
        scope.spendOnText(
                longest * (args.get(0).size() + (long) args.get(0).asText().length()));
        try {
            return toJson(compile().eval(variables));
        } catch (CelException | IllegalArgumentException e) {
            throw new EvaluationException(JsonValues.excerpt(name + " failed: " + e.getMessage()));
        }
    }

    private static Object toJava(JsonNode value, Scope scope) {
        scope.budget.spend(1L + value.asText().length());
        return switch (value.getNodeType()) {
            case STRING -> value.textValue();
            case BOOLEAN -> value.booleanValue();
            case POJO -> ((POJONode) value).getPojo();
            case ARRAY -> value.valueStream().map(item -> toJava(item, scope)).toList();
            default -> {
                if (!value.canConvertToLong() || !value.canConvertToExactIntegral()) {
                    throw new EvaluationException("a function cannot take a value of type " + Operators.typeOf(value));
                }
                yield value.longValue();
            }
        };
    }

    private static JsonNode toJson(Object value) {
        if (value instanceof String text) {
            return TextNode.valueOf(text);
        } else if (value instanceof Boolean truth) {
            return BooleanNode.valueOf(truth);
        } else if (value instanceof Long || value instanceof UnsignedLong) {
            return BigIntegerNode.valueOf(new BigInteger(value.toString()));
        } else if (value instanceof List<?> list) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(list.stream().map(Library::toJson).toList());
        }
        return new POJONode(value);
    }

    private static final class Shared {
        static final Cel CEL = build();

        private static Cel build() {
            CelBuilder builder = CelFactory.standardCelBuilder()
                    .addCompilerLibraries(CelExtensions.strings())
                    .addRuntimeLibraries(CelExtensions.strings());
            IntStream.range(0, MAX_ARITY).forEach(i -> builder.addVar("a" + i, SimpleType.DYN));
            return builder.build();
        }
    }
}
