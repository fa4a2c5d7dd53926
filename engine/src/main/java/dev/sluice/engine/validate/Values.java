package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Types and equality as JSON Schema defines them: {@code 1.0} is an integer, and equals {@code 1} at any depth. */
final class Values {
    private static final List<String> TYPES =
            List.of("null", "boolean", "object", "array", "string", "number", "integer");
    private static final int NUMBER = 1 << TYPES.indexOf("number");
    private static final int INTEGER = 1 << TYPES.indexOf("integer");

    private Values() {}

    /** The names in a {@code type} keyword, which is one name or a list. */
    static List<String> typeNames(JsonNode type) {
        return type.isArray() ? type.valueStream().map(JsonNode::asText).toList() : List.of(type.asText());
    }

    static int typeMask(JsonNode type) {
        int mask = 0;
        for (String name : typeNames(type)) {
            mask |= 1 << TYPES.indexOf(name);
        }
        return mask;
    }

    static boolean hasType(JsonNode value, int mask) {
        int bit = switch (value.getNodeType()) {
            case NULL -> 1;
            case BOOLEAN -> 2;
            case OBJECT -> 4;
            case ARRAY -> 8;
            case STRING -> 16;
            case NUMBER -> NUMBER;
            default -> 0;
        };
        return (mask & bit) != 0 || (bit == NUMBER && (mask & INTEGER) != 0 && Numbers.isInteger(value));
    }

    /** The index of the first item that equals an earlier one, or -1. */
    static int firstRepeat(JsonNode array) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; array.size() > 1 && i < array.size(); i++) {
            StringBuilder key = new StringBuilder();
            writeKey(array.get(i), key);
            if (!seen.add(key.toString())) {
                return i;
            }
        }
        return -1;
    }

    private static void writeKey(JsonNode value, StringBuilder key) {
        if (value.isObject()) {
            List<String> names = new ArrayList<>();
            value.fieldNames().forEachRemaining(names::add);
            Collections.sort(names);
            key.append('{');
            for (String name : names) {
                writeKey(value.get(name), key.append(name.length()).append('"').append(name));
            }
        } else if (value.isArray()) {
            key.append('[');
            value.forEach(item -> writeKey(item, key));
        } else if (value.isTextual()) {
            key.append(value.textValue().length()).append('"').append(value.textValue());
        } else {
            key.append('=').append(value.isNumber() ? Numbers.canonical(value) : value.asText());
        }
        key.append(';');
    }
}
