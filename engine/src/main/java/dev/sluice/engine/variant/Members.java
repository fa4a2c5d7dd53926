package dev.sluice.engine.variant;

import dev.sluice.engine.contract.SchemaNode;
import java.util.ArrayList;
import java.util.List;

/** What one subschema, by itself, asks of an object's field or a list's item. */
public final class Members {
    private static final List<String> EVALUATE_ANY_NAME =
            List.of("patternProperties", "additionalProperties", "$dynamicRef", "$recursiveRef");

    private Members() {}

    public static List<SchemaNode> field(SchemaNode schema, String name) {
        List<SchemaNode> found = new ArrayList<>();
        if (Subschemas.value(schema, "properties").has(name)) {
            found.add(schema.child("properties", name));
        }
        for (String pattern : Subschemas.names(schema, "patternProperties")) {
            if (schema.patternMatches(pattern, name)) {
                found.add(schema.child("patternProperties", pattern));
            }
        }
        if (found.isEmpty() && (schema.enforces("additionalProperties") || !mayEvaluate(schema, name))) {
            found.addAll(otherFields(schema));
        }
        return found;
    }

    /** What surely applies to a field that nothing here declares or matches. */
    public static List<SchemaNode> otherFields(SchemaNode schema) {
        if (schema.enforces("additionalProperties") || !schema.enforces("unevaluatedProperties")) {
            return Subschemas.under(schema, "additionalProperties");
        }
        boolean evaluatedElsewhere = Subschemas.inPlace(schema).stream()
                .anyMatch(part -> !part.equals(schema)
                        && (part.enforces("unevaluatedProperties")
                                || EVALUATE_ANY_NAME.stream().anyMatch(part::enforces)));
        return evaluatedElsewhere ? List.of() : Subschemas.under(schema, "unevaluatedProperties");
    }

    private static boolean mayEvaluate(SchemaNode schema, String name) {
        return schema.enforces("unevaluatedProperties")
                && Subschemas.inPlace(schema).stream()
                        .anyMatch(part -> Subschemas.value(part, "properties").has(name));
    }

    /** How many leading items have a schema of their own. */
    public static int positions(SchemaNode schema) {
        return Subschemas.value(schema, tupleKeyword(schema)).size();
    }

    public static List<SchemaNode> item(SchemaNode schema, int index) {
        String tuple = tupleKeyword(schema);
        return index < positions(schema)
                ? List.of(schema.child(tuple, index))
                : Subschemas.under(schema, tuple.equals("items") ? "additionalItems" : "items");
    }

    private static String tupleKeyword(SchemaNode schema) {
        return schema.json().path("items").isArray() ? "items" : "prefixItems";
    }
}
