package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a syntax tree into terms, and refuses names that do not exist. */
final class Terms {
    private static final Pattern DECIMAL = Pattern.compile("\\d*\\.\\d+([eE][-+]?\\d{1,4})?");
    private static final Set<String> TYPES =
            Set.of("int", "uint", "double", "string", "bool", "list", "map", "null_type");

    private final String source;
    private final List<String> locals = new ArrayList<>();

    Terms(String source) {
        this.source = source;
    }

    Term of(CelExpr expr) {
        return switch (expr.getKind()) {
            case CONSTANT -> {
                JsonNode value = constant(expr.constant());
                yield scope -> value;
            }
            case IDENT -> variable(expr.ident().name());
            case SELECT -> select(expr.select());
            case CALL -> call(expr.call());
            case LIST -> {
                List<Term> items = expr.list().elements().stream().map(this::of).toList();
                yield scope -> JsonNodeFactory.instance.arrayNode().addAll(values(items, scope));
            }
            case MAP -> map(expr.map());
            case COMPREHENSION -> loop(expr.comprehension());
            default -> throw new IllegalArgumentException("a rule cannot build a message");
        };
    }

    private JsonNode constant(CelConstant constant) {
        return switch (constant.getKind()) {
            case NULL_VALUE -> NullNode.instance;
            case BOOLEAN_VALUE -> BooleanNode.valueOf(constant.booleanValue());
            case INT64_VALUE -> LongNode.valueOf(constant.int64Value());
            case UINT64_VALUE -> BigIntegerNode.valueOf(constant.uint64Value().bigIntegerValue());
            case DOUBLE_VALUE -> DecimalNode.valueOf(asWritten(constant.doubleValue()));
            case STRING_VALUE -> TextNode.valueOf(constant.stringValue());
            default -> throw new IllegalArgumentException("JSON has no bytes");
        };
    }

    /** The parser has rounded the literal, so its digits are taken from the source. */
    private BigDecimal asWritten(double rounded) {
        return DECIMAL.matcher(source)
                .results()
                .map(literal -> new BigDecimal((rounded < 0 ? "-" : "") + literal.group()))
                .filter(literal -> literal.doubleValue() == rounded)
                .findFirst()
                .orElseGet(() -> BigDecimal.valueOf(rounded));
    }

    private Term variable(String name) {
        int slot = locals.lastIndexOf(name);
        if (slot >= 0) {
            return scope -> scope.locals.get(slot);
        } else if (TYPES.contains(name)) {
            return scope -> TextNode.valueOf(name);
        }
        return switch (name) {
            case "payload" -> scope -> scope.payload;
            case "event" -> scope -> scope.event.whole();
            default -> throw new IllegalArgumentException("unknown name " + name + "; a rule sees payload and event");
        };
    }

    private Term select(CelExpr.CelSelect select) {
        Term member = member(select, select.testOnly());
        return select.testOnly()
                ? scope -> BooleanNode.valueOf(!member.in(scope).isMissingNode())
                : scope -> Operators.present(member.in(scope), select.field());
    }

    /** Under {@code has}, any step of the path may be missing. */
    private Term member(CelExpr.CelSelect select, boolean tested) {
        String field = select.field();
        CelExpr owner = select.operand();
        if (owner.identOrDefault().name().equals("event") && !locals.contains("event")) {
            if (!EventView.FIELDS.contains(field)) {
                throw new IllegalArgumentException(
                        "event has no field " + field + "; it has " + String.join(", ", EventView.FIELDS));
            }
            return scope -> scope.event.field(field);
        }
        Term object =
                tested && owner.getKind() == CelExpr.ExprKind.Kind.SELECT ? member(owner.select(), true) : of(owner);
        if (!tested || isOfEvent(owner)) {
            return scope -> object.in(scope).path(field);
        }
        return scope -> Operators.mapOrAbsent(object.in(scope)).path(field);
    }

    /** A context may be any JSON, so there a value that is no map simply has no fields. */
    private static boolean isOfEvent(CelExpr path) {
        return path.getKind() == CelExpr.ExprKind.Kind.SELECT
                ? isOfEvent(path.select().operand())
                : path.identOrDefault().name().equals("event");
    }

    private Term call(CelExpr.CelCall call) {
        List<Term> args = Stream.concat(call.target().stream(), call.args().stream())
                .map(this::of)
                .toList();
        String name = call.function();
        if (name.equals("_&&_") || name.equals("_||_")) {
            return logic(args, name.equals("_||_"));
        } else if (name.equals("_?_:_")) {
            return scope ->
                    args.get(Operators.truth(args.get(0).in(scope)) ? 1 : 2).in(scope);
        } else if (name.equals("@not_strictly_false")) {
            return scope -> BooleanNode.valueOf(!BooleanNode.FALSE.equals(orError(args.get(0), scope)));
        } else if (name.equals("_+_")
                && call.args().get(0).identOrDefault().name().matches("@result|__result__")
                && call.args().get(1).getKind() == CelExpr.ExprKind.Kind.LIST) {
            // The list that map and filter build belongs to their loop, and copying it each turn would be quadratic.
            return scope -> ((ArrayNode) args.get(0).in(scope))
                    .addAll((ArrayNode) args.get(1).in(scope));
        }
        Functions.Body body = Functions.find(call, args.size());
        return scope -> {
            scope.budget.spend(1);
            return body.apply(values(args, scope), scope);
        };
    }

    /** As CEL defines it, a side that decides the result outweighs an error on the other. */
    private static Term logic(List<Term> sides, boolean decisive) {
        return scope -> {
            JsonNode undecided = BooleanNode.valueOf(!decisive);
            for (Term side : sides) {
                JsonNode value = orError(side, scope);
                if (!value.isBoolean()) {
                    undecided = undecided.isBoolean() ? value : undecided;
                } else if (value.booleanValue() == decisive) {
                    return value;
                }
            }
            return BooleanNode.valueOf(Operators.truth(unlessError(undecided)));
        };
    }

    private Term map(CelExpr.CelMap map) {
        List<Term> keys = map.entries().stream().map(entry -> of(entry.key())).toList();
        List<Term> values =
                map.entries().stream().map(entry -> of(entry.value())).toList();
        return scope -> {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            for (int i = 0; i < keys.size(); i++) {
                scope.budget.spend(1);
                if (object.replace(
                                Operators.text(keys.get(i).in(scope)),
                                values.get(i).in(scope))
                        != null) {
                    throw new EvaluationException("a map has the same key twice");
                }
            }
            return object;
        };
    }

    private Term loop(CelExpr.CelComprehension loop) {
        Term range = of(loop.iterRange());
        Term start = of(loop.accuInit());
        int slot = locals.size();
        locals.addAll(List.of(loop.accuVar(), loop.iterVar()));
        Term goesOn = of(loop.loopCondition());
        Term step = of(loop.loopStep());
        Term result = of(loop.result());
        locals.subList(slot, locals.size()).clear();
        return scope -> {
            Iterator<? extends JsonNode> items = Operators.items(range.in(scope));
            JsonNode sum = start.in(scope);
            scope.locals.add(sum);
            scope.locals.add(NullNode.instance);
            try {
                while (items.hasNext() && Operators.truth(goesOn.in(scope))) {
                    scope.budget.spend(1);
                    scope.locals.set(slot + 1, items.next());
                    // Only all and exists, which start from a boolean, may yet outweigh an error.
                    scope.locals.set(slot, sum.isBoolean() ? orError(step, scope) : step.in(scope));
                }
                return unlessError(result.in(scope));
            } finally {
                scope.locals.subList(slot, scope.locals.size()).clear();
            }
        };
    }

    private static List<JsonNode> values(List<Term> terms, Scope scope) {
        List<JsonNode> values = new ArrayList<>(terms.size());
        for (Term term : terms) {
            values.add(term.in(scope));
        }
        return values;
    }

    private static JsonNode orError(Term term, Scope scope) {
        try {
            return term.in(scope);
        } catch (EvaluationException e) {
            return new POJONode(e);
        }
    }

    private static JsonNode unlessError(JsonNode value) {
        if (value instanceof POJONode held && held.getPojo() instanceof EvaluationException error) {
            throw error;
        }
        return value;
    }
}
