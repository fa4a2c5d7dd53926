package dev.sluice.benchmarks.wide;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;

/** A contract for orders, its policy, and seeded orders of any size. */
final class Orders {
    static final String SCHEMA = """
            {"type": "object", "additionalProperties": false, "required": ["action", "lines"], "properties": {
              "action": {"type": "string"},
              "lines": {"type": "array", "minItems": 1, "items": {
                "type": "object", "additionalProperties": false,
                "required": ["sku", "quantity", "price", "state", "note"], "properties": {
                  "sku": {"type": "string", "pattern": "^[A-Z]{2}-[0-9]+$"},
                  "quantity": {"type": "integer", "minimum": 1},
                  "price": {"type": "number", "minimum": 0},
                  "state": {"enum": ["open", "packed", "sent"]},
                  "note": {"type": "string", "maxLength": 500}}}}}}""";

    static final String RULES = """
            actions: {at: /action, allow: [quote], needs_approval: [refund]}
            rules:
              - {id: capped, message: a line is too dear, require: 'payload.lines.all(l, l.price * l.quantity < 10000)'}
              - {id: noted, message: a note is missing, require: 'payload.lines.all(l, l.state != "sent" || l.note != "")'}
              - {id: known, message: the model is unknown, require: 'event.model.startsWith("writer")'}
            """;

    /** The version that {@link #CONVERTER} leads to. */
    static final String OTHER_SCHEMA = SCHEMA.replace("quantity", "count");

    static final String CONVERTER = "{\"lines\": [for (.lines) {\"count\": .quantity, * - quantity : .}], * : .}";

    private static final List<String> STATES = List.of("open", "packed", "sent");
    private static final List<String> WORDS =
            List.of("leave", "at", "the", "back", "door", "fragile", "call", "first", "gift", "wrap", "café", "two");

    private final Random random = new Random(1);

    /** An order whose indented text has about that many bytes. */
    ObjectNode next(int bytes) {
        ObjectNode order = JsonNodeFactory.instance.objectNode().put("action", "quote");
        ArrayNode lines = order.putArray("lines");
        for (int i = 0; i < Math.max(1, bytes / 160); i++) {
            lines.addObject()
                    .put("sku", "AB-" + random.nextInt(1_000_000))
                    .put("quantity", 1 + random.nextInt(20))
                    .put("price", BigDecimal.valueOf(random.nextInt(20_000), 2))
                    .put("state", STATES.get(random.nextInt(STATES.size())))
                    .put(
                            "note",
                            String.join(
                                    " ",
                                    random.ints(8, 0, WORDS.size())
                                            .mapToObj(WORDS::get)
                                            .toList()));
        }
        return order;
    }

    static String fenced(ObjectNode order) {
        return "Here is the order:\n\n```json\n" + order.toPrettyString() + "\n```\n\nAnything else?";
    }

    /** Every line has a trailing comma, a number in quotes and a key in the wrong case. */
    static String sloppy(ObjectNode order) {
        return order.toPrettyString()
                .replaceAll("\"quantity\" : (\\d+)", "\"quantity\" : \"$1\"")
                .replace("\"state\"", "\"State\"")
                .replace("\"\n", "\",\n");
    }

    /** The last line has a state that the contract lacks. */
    static String invalid(ObjectNode order) {
        ObjectNode copy = order.deepCopy();
        copy.withObject("/lines/" + (copy.path("lines").size() - 1)).put("state", "lost");
        return copy.toPrettyString();
    }

    static String yaml(ObjectNode order) {
        StringBuilder text = new StringBuilder("action: quote\nlines:\n");
        order.path("lines").forEach(line -> {
            text.append("  -\n");
            line.forEachEntry((key, value) -> text.append("    " + key + ": " + value.asText() + "\n"));
        });
        return text.toString();
    }
}
