package dev.sluice.engine.validate;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.json.JsonValues;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.StringJoiner;

/** Fields and values as a message shows them: short, and on one line whatever they hold. */
final class Phrases {
    private static final int LONGEST_VALUE = 60;
    private static final int LONGEST_RULE = 200;
    private static final int MOST_OPTIONS = 20;

    private Phrases() {}

    static String pointer(NodePath path) {
        StringBuilder pointer = new StringBuilder();
        for (Object step : steps(path)) {
            pointer.append(JsonValues.pointer("", step.toString()));
        }
        return pointer.toString();
    }

    /** Such as {@code issues[2].line}. */
    static String field(NodePath path) {
        StringBuilder field = new StringBuilder();
        for (Object step : steps(path)) {
            if (step instanceof String name) {
                field.append(field.isEmpty() ? "" : ".").append(name.isEmpty() ? "\"\"" : text(name, LONGEST_VALUE));
            } else {
                field.append('[').append(step).append(']');
            }
        }
        return field.isEmpty() ? "the document" : field.toString();
    }

    static String found(JsonNode value) {
        if (value.isContainerNode()) {
            return value.isArray() ? "an array" : "an object";
        }
        return json(value, LONGEST_VALUE);
    }

    static String rule(JsonNode rule) {
        return shorten(json(rule, LONGEST_RULE), LONGEST_RULE + 5);
    }

    static String pattern(JsonNode pattern) {
        return shorten(pattern.asText(), LONGEST_RULE).replace("\n", "\\n").replace("\r", "\\r");
    }

    static String options(JsonNode options) {
        StringJoiner list = new StringJoiner(", ");
        for (int i = 0; i < Math.min(options.size(), MOST_OPTIONS); i++) {
            list.add(rule(options.get(i)));
        }
        return list + (options.size() > MOST_OPTIONS ? " and " + (options.size() - MOST_OPTIONS) + " more" : "");
    }

    static String types(JsonNode type) {
        StringJoiner list = new StringJoiner(" or ");
        for (String name : Values.typeNames(type)) {
            list.add(name.equals("null") ? name : ("aio".indexOf(name.charAt(0)) >= 0 ? "an " : "a ") + name);
        }
        return list.toString();
    }

    static String count(JsonNode number, String noun) {
        return number.asText() + " " + noun + (number.asText().equals("1") ? "" : "s");
    }

    private static String json(JsonNode value, int longest) {
        if (value.isTextual()) {
            return '"' + text(value.textValue(), longest) + '"';
        }
        if (!value.isContainerNode()) {
            return shorten(value.asText(), longest);
        }
        StringJoiner members = value.isArray() ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        for (int i = 0; value.isArray() && i < value.size() && members.length() <= longest; i++) {
            members.add(json(value.get(i), longest));
        }
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            if (members.length() <= longest) {
                members.add('"' + text(field.getKey(), longest) + "\": " + json(field.getValue(), longest));
            }
        }
        return members.length() > longest ? shorten(members + " ", longest) : members.toString();
    }

    private static String text(String text, int longest) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(shorten(text, longest)));
    }

    private static String shorten(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(longest - 1)) ? longest - 1 : longest) + "...";
    }

    private static Deque<Object> steps(NodePath path) {
        Deque<Object> steps = new ArrayDeque<>();
        for (NodePath at = path; at.getParent() != null; at = at.getParent()) {
            steps.push(at.getElement(-1));
        }
        return steps;
    }
}
