package dev.sluice.benchmarks.wide;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Random;

/** A large contract: six levels of lists, each item one of twelve tagged kinds with ten fields of its own. */
final class Nested {
    private static final int LEVELS = 6;
    private static final int KINDS = 12;
    private static final int FIELDS = 10;

    private final Random random = new Random(1);

    static String schema() {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("$ref", "#/$defs/level0");
        ObjectNode definitions = schema.putObject("$defs");
        for (int level = 0; level < LEVELS; level++) {
            ArrayNode union = definitions.putObject("level" + level).putArray("oneOf");
            for (int kind = 0; kind < KINDS; kind++) {
                describe(union.addObject(), level, kind);
            }
        }
        return schema.toString();
    }

    private static void describe(ObjectNode branch, int level, int kind) {
        branch.put("type", "object").put("additionalProperties", false);
        ArrayNode required = branch.putArray("required").add("kind");
        ObjectNode properties = branch.putObject("properties");
        properties.putObject("kind").put("const", "kind" + kind);
        for (int field = 0; field < FIELDS; field++) {
            required.add(name(kind, field));
            properties.putObject(name(kind, field)).put("type", field % 2 == 0 ? "string" : "integer");
        }
        if (level + 1 < LEVELS) {
            properties
                    .putObject("parts")
                    .put("type", "array")
                    .putObject("items")
                    .put("$ref", "#/$defs/level" + (level + 1));
        }
    }

    /** A document of 63 objects. */
    ObjectNode next() {
        return part(0);
    }

    private ObjectNode part(int level) {
        int kind = random.nextInt(KINDS);
        ObjectNode part = JsonNodeFactory.instance.objectNode().put("kind", "kind" + kind);
        for (int field = 0; field < FIELDS; field += 2) {
            part.put(name(kind, field), "text " + random.nextInt(1_000));
            part.put(name(kind, field + 1), random.nextInt(1_000));
        }
        if (level + 1 < LEVELS) {
            part.putArray("parts").add(part(level + 1)).add(part(level + 1));
        }
        return part;
    }

    /** Every number is in quotes. */
    static String sloppy(ObjectNode document) {
        return document.toString().replaceAll(":(\\d+)", ":\"$1\"");
    }

    /** The last number, which lies at the deepest level, is a word. */
    static String invalid(ObjectNode document) {
        return document.toString().replaceFirst(":\\d+([]}]+)$", ":\"many\"$1");
    }

    private static String name(int kind, int field) {
        return "field_" + kind + "_" + (char) ('a' + field);
    }
}
