package dev.sluice.engine.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the keywords of one subschema that are at odds with each other. */
final class Contradictions {
    private static final Map<ValueType, Set<String>> KEYWORDS_BY_TYPE = Map.of(
            ValueType.INTEGER, Set.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
            ValueType.STRING, Set.of("minLength", "maxLength", "pattern"),
            ValueType.ARRAY, Set.of("items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains"),
            ValueType.OBJECT, Set.of("properties", "required", "minProperties", "maxProperties"));
    private static final List<List<String>> RANGES = List.of(
            List.of("minimum", "maximum"),
            List.of("minimum", "exclusiveMaximum"),
            List.of("exclusiveMinimum", "maximum"),
            List.of("exclusiveMinimum", "exclusiveMaximum"),
            List.of("minLength", "maxLength"),
            List.of("minItems", "maxItems"),
            List.of("minProperties", "maxProperties"));

    private Contradictions() {}

    static void check(SchemaNode schema, Consumer<Finding> report) {
        ownValues(schema, report);
        Set<ValueType> types = ValueType.allowedBy(schema);
        for (String keyword : Subschemas.keywords(schema)) {
            KEYWORDS_BY_TYPE.forEach((type, keywords) -> {
                if (keywords.contains(keyword) && !types.contains(type)) {
                    report.accept(Finding.error(
                            schema.location() + "/" + keyword,
                            "keyword_for_other_type",
                            keyword + " has no effect on " + ValueType.describe(types),
                            "use a keyword for that type, or correct the type"));
                }
            });
        }
        for (List<String> range : RANGES) {
            JsonNode least = Subschemas.value(schema, range.get(0));
            JsonNode most = Subschemas.value(schema, range.get(1));
            boolean exclusive = range.stream().anyMatch(keyword -> keyword.startsWith("exclusive"));
            if (least.isNumber()
                    && most.isNumber()
                    && least.decimalValue().compareTo(most.decimalValue()) >= (exclusive ? 0 : 1)) {
                report.accept(Finding.error(
                        schema.location(),
                        "empty_range",
                        "nothing meets both " + range.get(0) + " " + least + " and " + range.get(1) + " " + most,
                        "correct one of the limits"));
            }
        }
        if (schema.enforces("enum")
                && schema.enforces("type")
                && types.contains(ValueType.NULL)
                && !schema.accepts(NullNode.getInstance())) {
            report.accept(Finding.error(
                    schema.location() + "/enum",
                    "null_not_in_enum",
                    "the type allows null, but the enum does not",
                    "add null to the enum, or take it out of the type"));
        }
    }

    private static void ownValues(SchemaNode schema, Consumer<Finding> report) {
        for (String keyword : List.of("default", "const", "enum", "examples")) {
            JsonNode written = schema.json().path(keyword);
            boolean listed = keyword.equals("enum") || keyword.equals("examples");
            for (JsonNode value : listed ? written : List.of(written)) {
                if (!value.isMissingNode() && !schema.accepts(value)) {
                    String place = schema.location() + "/" + keyword;
                    String message = JsonValues.excerpt(value.toString()) + " fails its own schema";
                    String remedy = "correct the value, or let the schema allow it";
                    report.accept(
                            keyword.equals("examples")
                                    ? Finding.advice(place, Advice.INVALID_EXAMPLES, message, remedy)
                                    : Finding.error(place, "invalid_" + keyword, message, remedy));
                }
            }
        }
    }
}
