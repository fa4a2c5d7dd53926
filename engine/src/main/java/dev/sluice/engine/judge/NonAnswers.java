package dev.sluice.engine.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.RepairPolicy.Guard;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Problem;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Documents that may pass the schema, and still answer nothing. */
final class NonAnswers {
    private static final Pattern BLANK = Pattern.compile("\\s*+(?:\\\\?_){3,}+\\s*+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\.{3}|…|string|<[\\p{L}\\d _-]++>");
    private static final int LONGEST_PLACEHOLDER = 100;

    private NonAnswers() {}

    static @Nullable Problem find(JsonNode value, Contract contract) {
        RepairPolicy policy = contract.repairPolicy();
        if (policy.guards(Guard.SCHEMA_ECHO) && isSchemaEcho(value, contract)) {
            return new Problem("schema_echo", "", "the document is the schema itself, and not an answer to it");
        }
        String blank = policy.guards(Guard.BLANK) ? blankIn(value) : null;
        if (blank != null) {
            String subject = blank.isEmpty() ? "the document" : JsonValues.excerpt(blank);
            return new Problem("blank", blank, subject + " is a blank (___) that was not filled in");
        }
        if (policy.guards(Guard.TEMPLATE) && isTemplate(value, contract)) {
            return new Problem("template", "", "every value is an empty string or a placeholder");
        }
        return null;
    }

    static boolean isSchemaEcho(JsonNode value, Contract contract) {
        if (value.path("items").isObject() && "array".equals(value.path("type").textValue())) {
            return !contract.shapes().allNames().contains("items") && isSchemaEcho(value.get("items"), contract);
        }
        if (value.path("properties").isObject()
                && (value.has("type") || value.has("$schema") || value.has("required"))) {
            Set<String> names = contract.shapes().allNames();
            return !names.contains("properties") && hasDeclaredKey(value.get("properties"), names);
        }
        return false;
    }

    /** The pointer of the first blank, built on the way back so that a document without one costs no strings. */
    private static @Nullable String blankIn(JsonNode value) {
        if (value instanceof TextNode string) {
            String text = string.textValue();
            char first = text.isEmpty() ? '"' : text.charAt(0);
            boolean mayBe = first == '_' || first == '\\' || first == ' ';
            return mayBe && BLANK.matcher(text).matches() ? "" : null;
        }
        if (value instanceof ObjectNode object) {
            for (Map.Entry<String, JsonNode> member : object.properties()) {
                String below = blankIn(member.getValue());
                if (below != null) {
                    return JsonValues.pointer("", member.getKey()) + below;
                }
            }
        } else if (value instanceof ArrayNode list) {
            for (int index = 0; index < list.size(); index++) {
                String below = blankIn(list.get(index));
                if (below != null) {
                    return "/" + index + below;
                }
            }
        }
        return null;
    }

    /** One placeholder may be a real value, such as the name of a type, so it takes two; one empty string is enough. */
    private static boolean isTemplate(JsonNode value, Contract contract) {
        JsonNode object = value.isArray() ? value.path(0) : value;
        return object.isObject()
                && unfilled(value) >= 2
                && hasDeclaredKey(object, contract.shapes().allNames());
    }

    /** Weighs the strings that were left unfilled; negative as soon as any value says something. */
    private static int unfilled(JsonNode value) {
        if (value.isTextual()) {
            String text = value.textValue();
            if (text.isBlank()) {
                return 2;
            }
            boolean mayBe = text.length() <= LONGEST_PLACEHOLDER && ".…s<".indexOf(text.charAt(0)) >= 0;
            return mayBe && PLACEHOLDER.matcher(text).matches() ? 1 : -1;
        }
        if (value.isNumber() || value.isBoolean()) {
            return -1;
        }
        int weight = 0;
        for (JsonNode child : value) {
            int below = unfilled(child);
            if (below < 0) {
                return -1;
            }
            weight += below;
        }
        return weight;
    }

    private static boolean hasDeclaredKey(JsonNode object, Set<String> names) {
        return object.propertyStream().anyMatch(member -> names.contains(Names.fold(member.getKey())));
    }
}
