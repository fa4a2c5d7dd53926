package dev.sluice.engine.variant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The types of JSON, with numbers split in two so that no value has more than one. */
public enum ValueType {
    NULL("null"),
    BOOLEAN("a boolean"),
    INTEGER("an integer"),
    FRACTION("a fractional number"),
    STRING("a string"),
    ARRAY("a list"),
    OBJECT("an object");

    private final String phrase;

    ValueType(String phrase) {
        this.phrase = phrase;
    }

    public static ValueType of(JsonNode value) {
        return switch (value.getNodeType()) {
            case BOOLEAN -> BOOLEAN;
            case NUMBER -> value.decimalValue().stripTrailingZeros().scale() <= 0 ? INTEGER : FRACTION;
            case STRING -> STRING;
            case ARRAY -> ARRAY;
            case OBJECT -> OBJECT;
            default -> NULL;
        };
    }

    /** What the subschema's own {@code type} allows. */
    public static Set<ValueType> allowedBy(SchemaNode schema) {
        if (!schema.enforces("type")) {
            return Subschemas.isFalse(schema) ? EnumSet.noneOf(ValueType.class) : EnumSet.allOf(ValueType.class);
        }
        Set<ValueType> types = EnumSet.noneOf(ValueType.class);
        JsonNode written = schema.json().path("type");
        for (JsonNode name : written.isArray() ? written : List.of(written)) {
            types.addAll(
                    name.asText().equals("number")
                            ? List.of(INTEGER, FRACTION)
                            : List.of(valueOf(name.asText().toUpperCase(Locale.ROOT))));
        }
        return types;
    }

    /** As in "null or a number". */
    public static String describe(Set<ValueType> types) {
        boolean anyNumber = types.contains(INTEGER) && types.contains(FRACTION);
        return types.stream()
                .sorted()
                .map(type -> anyNumber && (type == INTEGER || type == FRACTION) ? "a number" : type.phrase)
                .distinct()
                .collect(Collectors.joining(" or "));
    }
}
