package dev.sluice.engine.avro;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.json.WrittenNumber;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A remainder has the nesting of its record and only the members that need it. A list's are keyed by index. */
final class Remainders {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Remainders() {}

    /** Adds a member's remainder, if it has one. Most values have none, so the object is made late. */
    static @Nullable ObjectNode with(@Nullable ObjectNode remainder, Object key, @Nullable JsonNode member) {
        if (member == null) {
            return remainder;
        }
        ObjectNode object = remainder == null ? JsonNodeFactory.instance.objectNode() : remainder;
        object.set(key.toString(), member);
        return object;
    }

    /** Keeps the text of numbers. The engine's own reader stops short of the deepest payload inside a remainder. */
    static JsonNode parse(String json) throws IOException {
        try (JsonParser in = FACTORY.createParser(json)) {
            in.nextToken();
            return value(in);
        }
    }

    private static JsonNode value(JsonParser in) throws IOException {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (in.isExpectedStartObjectToken()) {
            ObjectNode object = nodes.objectNode();
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                in.nextToken();
                object.set(key, value(in));
            }
            return object;
        } else if (in.isExpectedStartArrayToken()) {
            ArrayNode list = nodes.arrayNode();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                list.add(value(in));
            }
            return list;
        } else if (in.hasToken(JsonToken.VALUE_STRING)) {
            return nodes.textNode(in.getText());
        } else if (in.hasToken(JsonToken.VALUE_NULL)) {
            return nodes.nullNode();
        }
        return in.hasToken(JsonToken.VALUE_TRUE) || in.hasToken(JsonToken.VALUE_FALSE)
                ? nodes.booleanNode(in.getBooleanValue())
                : new WrittenNumber(String.valueOf(in.getText()));
    }
}
