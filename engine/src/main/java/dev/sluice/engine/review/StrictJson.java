package dev.sluice.engine.review;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Allowance;
import dev.sluice.engine.read.Numbers;
import dev.sluice.engine.read.Reader;
import dev.sluice.events.JsonSource;
import dev.sluice.events.MalformedJsonException;
import java.io.IOException;

/** Reads what a person wrote, with no repair, into the same nodes and within the same limits as a model's answer. */
final class StrictJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Allowance allowance = new Allowance();

    private StrictJson() {}

    /** Throws {@link MalformedJsonException} unless the text is one JSON value with no key given twice. */
    static JsonNode read(String json) {
        return JsonSource.read(json, source -> new StrictJson().value(source.parser(), 0));
    }

    private JsonNode value(JsonParser parser, int depth) throws IOException {
        if (parser.currentToken().isStructStart() && depth >= Reader.MAX_DEPTH) {
            throw new MalformedJsonException("the JSON is nested deeper than " + Reader.MAX_DEPTH + " levels");
        }
        if (!parser.currentToken().isBoolean()
                && !parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && !parser.hasToken(JsonToken.VALUE_NULL)) {
            takePart();
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, depth);
            case START_ARRAY -> list(parser, depth);
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
            default -> NODES.nullNode();
        };
    }

    private JsonNode object(JsonParser parser, int depth) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            takePart();
            parser.nextToken();
            if (object.replace(key, value(parser, depth + 1)) != null) {
                throw new MalformedJsonException("an object has the key \"" + JsonValues.excerpt(key) + "\" twice");
            }
        }
        return object;
    }

    private JsonNode list(JsonParser parser, int depth) throws IOException {
        ArrayNode list = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            list.add(value(parser, depth + 1));
        }
        return list;
    }

    private void takePart() {
        if (!allowance.takePart()) {
            throw new MalformedJsonException("the JSON has over " + Allowance.MAX_PARTS + " parts");
        }
    }

    private static JsonNode number(String text) {
        JsonNode number = Numbers.parse(text);
        if (number == null) {
            throw new MalformedJsonException("a number has too many digits: " + JsonValues.excerpt(text));
        }
        return number;
    }
}
