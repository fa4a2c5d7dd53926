package dev.sluice.engine.event;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.events.JsonSource;
import dev.sluice.events.MalformedJsonException;
import java.io.IOException;

/**
 * Reads a response body into a tree in which tool arguments are text, as the model's other words are. The engine thus
 * sees their digits and duplicate keys as they were written. Null fields are left out.
 */
final class BodyTree {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MAX_COUNT_DIGITS = 18;

    private int values;

    private BodyTree() {}

    /** A body that was logged as a string is read from that string. */
    static JsonNode of(String json) {
        try {
            JsonNode body = JsonSource.read(json, new BodyTree()::value);
            return body.isTextual() ? JsonSource.read(body.textValue(), new BodyTree()::value) : body;
        } catch (MalformedJsonException e) {
            throw new MalformedJsonException(
                    "response is no provider's body (text belongs in output): " + e.getMessage());
        }
    }

    private JsonNode value(JsonSource in) throws IOException {
        if (++values > Limits.MAX_RESPONSE_VALUES) {
            throw new MalformedJsonException("it has over " + Limits.MAX_RESPONSE_VALUES + " values");
        }
        JsonParser parser = in.parser();
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(in);
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(value(in));
                }
                yield array;
            }
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NUMBER_INT ->
                parser.getTextLength() <= MAX_COUNT_DIGITS ? NODES.numberNode(parser.getLongValue()) : NODES.nullNode();
            default -> NODES.nullNode();
        };
    }

    private JsonNode object(JsonSource in) throws IOException {
        JsonParser parser = in.parser();
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.VALUE_NULL || name.equals("logprobs")) {
                parser.skipChildren();
                continue;
            }
            boolean arguments = name.equals("input") || name.equals("args") || name.equals("arguments");
            JsonNode value = arguments && token != JsonToken.VALUE_STRING ? NODES.textNode(in.rawValue()) : value(in);
            if (object.replace(name, value) != null) {
                throw new MalformedJsonException("an object has the same key twice");
            }
        }
        return object;
    }
}
