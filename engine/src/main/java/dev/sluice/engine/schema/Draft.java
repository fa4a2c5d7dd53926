package dev.sluice.engine.schema;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The dialects of JSON Schema that a contract may use, and the keywords that each one enforces. */
public enum Draft {
    DRAFT_07("draft-07/schema", "additionalItems"),
    DRAFT_2019_09("draft/2019-09/schema", "additionalItems $recursiveRef " + Draft.SINCE_2019),
    DRAFT_2020_12("draft/2020-12/schema", "prefixItems $dynamicRef " + Draft.SINCE_2019);

    /** Later drafts split {@code dependencies} in two, but whoever still writes it means it to be enforced. */
    private static final String COMMON = "$ref type enum const multipleOf maximum exclusiveMaximum minimum "
            + "exclusiveMinimum maxLength minLength pattern format items maxItems minItems uniqueItems contains "
            + "maxProperties minProperties required properties patternProperties additionalProperties dependencies "
            + "propertyNames if then else allOf anyOf oneOf not ";

    private static final String SINCE_2019 =
            "dependentRequired dependentSchemas minContains maxContains unevaluatedItems unevaluatedProperties";

    private final String metaSchemaPath;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> keywords;

    Draft(String metaSchemaPath, String ownKeywords) {
        this.metaSchemaPath = metaSchemaPath;
        this.keywords = Set.of((COMMON + ownKeywords).split(" "));
    }

    /** The draft that a {@code $schema} names, with either scheme and with or without a final {@code #}. */
    static @Nullable Draft named(String uri) {
        return switch (uri.replace("https://", "http://").replace("#", "")) {
            case "http://json-schema.org/draft-07/schema" -> DRAFT_07;
            case "http://json-schema.org/draft/2019-09/schema" -> DRAFT_2019_09;
            case "http://json-schema.org/draft/2020-12/schema", "http://json-schema.org/schema" -> DRAFT_2020_12;
            default -> null;
        };
    }

    String metaSchemaPath() {
        return metaSchemaPath;
    }

    boolean enforces(String keyword) {
        return keywords.contains(keyword);
    }
}
