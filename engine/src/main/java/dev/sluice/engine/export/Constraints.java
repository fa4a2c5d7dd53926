package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Copies the constraints that the target takes, and moves the others into descriptions and into a list. */
final class Constraints {
    private static final List<String> OF_ANY = List.of("not", "if", "then", "else");

    private final Target target;
    private final Set<SchemaExport.Dropped> dropped = new LinkedHashSet<>();

    Constraints(Target target) {
        this.target = target;
    }

    List<SchemaExport.Dropped> dropped() {
        return List.copyOf(dropped);
    }

    void carry(Conjunction from, String type, ObjectNode to) {
        for (String keyword : of(type)) {
            for (SchemaNode part : from.having(keyword)) {
                JsonNode value = part.json().path(keyword);
                if (target.takes(keyword, value)
                        && (!to.has(keyword) || to.path(keyword).equals(value))) {
                    to.set(keyword, value);
                } else if (!isMetAlready(keyword, value)) {
                    drop(part, keyword, to);
                }
            }
        }
        OF_ANY.forEach(keyword -> from.having(keyword).forEach(part -> drop(part, keyword, to)));
        from.openUnions().forEach(union -> drop(union.owner(), union.keyword(), to));
    }

    private static List<String> of(String type) {
        return switch (type) {
            case "string" -> List.of("minLength", "maxLength", "pattern", "format");
            case "number", "integer" ->
                List.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf");
            case "array" ->
                List.of(
                        "minItems",
                        "maxItems",
                        "uniqueItems",
                        "contains",
                        "minContains",
                        "maxContains",
                        "prefixItems",
                        "items",
                        "additionalItems",
                        "unevaluatedItems");
            case "object" ->
                List.of(
                        "minProperties",
                        "maxProperties",
                        "propertyNames",
                        "patternProperties",
                        "additionalProperties",
                        "unevaluatedProperties",
                        "dependencies",
                        "dependentRequired",
                        "dependentSchemas");
            default -> List.of();
        };
    }

    /** What asks for nothing, or is met by the exported items and the closed object. */
    private static boolean isMetAlready(String keyword, JsonNode value) {
        return switch (keyword) {
            case "items" -> value.isObject() || value.asBoolean();
            case "additionalProperties", "unevaluatedProperties" -> value.isBoolean();
            case "uniqueItems" -> !value.asBoolean();
            default -> false;
        };
    }

    private void drop(SchemaNode part, String keyword, ObjectNode to) {
        String value = JsonValues.write(part.json().path(keyword));
        dropped.add(new SchemaExport.Dropped(part.location(), keyword, value));
        describe(to, "(" + keyword + ": " + value + ")");
    }

    /** That no value may match two branches is all that is lost when {@code oneOf} becomes {@code anyOf}. */
    void dropExclusiveness(SchemaNode part, ObjectNode to) {
        dropped.add(new SchemaExport.Dropped(part.location(), "oneOf", "\"exactly one branch\""));
        describe(to, "(oneOf: exactly one branch)");
    }

    static void describe(ObjectNode schema, String words) {
        String before = schema.path("description").asText();
        if (!words.isBlank() && !schema.has("$ref")) {
            schema.put("description", before.isEmpty() ? words : before + " " + words);
        }
    }
}
