package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.regex.Regex;
import dev.sluice.engine.schema.SchemaFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A keyword that judges a value with no subschema: exact for any number, and bounded for any text. */
final class Assertion extends Rule {
    private static final BigDecimal LARGEST_SIZE = BigDecimal.valueOf(Integer.MAX_VALUE);

    private record TypeTest(int mask) implements BiPredicate<Run, JsonNode> {
        @Override
        public boolean test(Run run, JsonNode value) {
            return Values.hasType(value, mask);
        }
    }

    private final JsonNode rule;
    private final BiPredicate<Run, JsonNode> test;

    private Assertion(String keyword, JsonNode rule, BiPredicate<Run, JsonNode> test) {
        super(keyword);
        this.rule = rule;
        this.test = test;
    }

    /** Null if the keyword asserts nothing. */
    static @Nullable Assertion of(String keyword, JsonNode rule, SchemaFile file, SchemaContext context) {
        BiPredicate<Run, JsonNode> test = switch (keyword) {
            case "true", "false" -> (run, value) -> rule.booleanValue();
            case "type" -> new TypeTest(Values.typeMask(rule));
            case "enum" -> oneOf(rule);
            case "const" -> oneOf(List.of(rule));
            case "minimum" -> bound(rule, 0, 1);
            case "exclusiveMinimum" -> bound(rule, 1, 1);
            case "maximum" -> bound(rule, -1, 0);
            case "exclusiveMaximum" -> bound(rule, -1, -1);
            case "multipleOf" ->
                (run, value) -> !value.isNumber() || Numbers.isMultiple(value.decimalValue(), rule.decimalValue());
            case "minLength" -> length(size(rule), Integer.MAX_VALUE);
            case "maxLength" -> length(0, size(rule));
            case "minItems" -> members(true, size(rule), Integer.MAX_VALUE);
            case "maxItems" -> members(true, 0, size(rule));
            case "minProperties" -> members(false, size(rule), Integer.MAX_VALUE);
            case "maxProperties" -> members(false, 0, size(rule));
            case "uniqueItems" ->
                rule.booleanValue() ? (run, value) -> !value.isArray() || Values.firstRepeat(value) < 0 : null;
            case "required" -> required(rule.valueStream().map(JsonNode::asText).toArray(String[]::new));
            case "pattern" -> pattern(file.pattern(rule.asText()));
            case "format" -> format(rule.asText(), context);
            default -> null;
        };
        return test == null ? null : new Assertion(keyword, rule, test);
    }

    boolean holds(Run run, JsonNode value) {
        // Nearly every subschema has a type, and a known class spares the call through the interface.
        return test instanceof TypeTest type ? type.test(run, value) : test.test(run, value);
    }

    @Override
    void apply(Run run, JsonNode value, NodePath at) {
        if (!holds(run, value)) {
            run.fail(keyword, rule, value, at);
        }
    }

    private static BiPredicate<Run, JsonNode> oneOf(Iterable<JsonNode> allowed) {
        Set<String> texts = new HashSet<>();
        List<JsonNode> others = new ArrayList<>();
        for (JsonNode option : allowed) {
            if (option.isTextual()) {
                texts.add(option.textValue());
            } else {
                others.add(option);
            }
        }
        return (run, value) -> value.isTextual()
                ? texts.contains(value.textValue())
                : others.stream().anyMatch(option -> JsonValues.same(option, value));
    }

    private static BiPredicate<Run, JsonNode> bound(JsonNode limit, int lowestSign, int highestSign) {
        return (run, value) -> !value.isNumber() || within(Numbers.compare(value, limit), lowestSign, highestSign);
    }

    private static BiPredicate<Run, JsonNode> length(int least, int most) {
        return (run, value) -> {
            String text = value.textValue();
            // A code point is one or two chars, which settles most texts without counting.
            return text == null
                    || (text.length() <= most && (text.length() + 1) / 2 >= least)
                    || within(text.codePointCount(0, text.length()), least, most);
        };
    }

    private static BiPredicate<Run, JsonNode> members(boolean ofArray, int least, int most) {
        return (run, value) -> !(ofArray ? value.isArray() : value.isObject()) || within(value.size(), least, most);
    }

    private static BiPredicate<Run, JsonNode> required(String[] names) {
        return (run, value) -> {
            for (int i = 0; i < names.length && value.isObject(); i++) {
                if (!value.has(names[i])) {
                    return false;
                }
            }
            return true;
        };
    }

    private static BiPredicate<Run, JsonNode> pattern(Regex regex) {
        return (run, value) -> !value.isTextual() || regex.isFoundIn(value.textValue(), run.patternBudget);
    }

    private static @Nullable BiPredicate<Run, JsonNode> format(String name, SchemaContext context) {
        BiPredicate<Run, String> format = Formats.named(name, context);
        return format == null ? null : (run, value) -> !value.isTextual() || format.test(run, value.textValue());
    }

    private static int size(JsonNode rule) {
        return rule.decimalValue().min(LARGEST_SIZE).intValue();
    }

    private static boolean within(int value, int least, int most) {
        return value >= least && value <= most;
    }
}
