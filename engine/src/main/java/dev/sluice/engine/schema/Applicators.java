package dev.sluice.engine.schema;

import java.util.List;
import java.util.Set;

/** The keywords that hold subschemas and apply them, in any draft. References lead to theirs, and are not among them. */
public final class Applicators {
    /** Those whose subschemas judge the same value as the schema that has them. */
    public static final List<String> IN_PLACE =
            List.of("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies");

    private static final Set<String> FOR_MEMBERS = Set.of(
            "properties",
            "patternProperties",
            "additionalProperties",
            "unevaluatedProperties",
            "propertyNames",
            "items",
            "prefixItems",
            "additionalItems",
            "unevaluatedItems",
            "contains");
    private static final Set<String> NAMED =
            Set.of("properties", "patternProperties", "dependentSchemas", "dependencies");

    private Applicators() {}

    public static boolean includes(String keyword) {
        return FOR_MEMBERS.contains(keyword) || IN_PLACE.contains(keyword);
    }

    /** Whether the keyword's value is an object of subschemas, and not one subschema or a list of them. */
    public static boolean namesItsSubschemas(String keyword) {
        return NAMED.contains(keyword);
    }
}
