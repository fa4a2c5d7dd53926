package dev.sluice.engine.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema of one place in a document, from the values that were seen there. */
final class Inference {
    /** Each level takes two of the 256 that a schema file may have. */
    private static final int DEEPEST = 50;

    private static final int MOST_FIELDS = 100;
    private static final Pattern DATA_KEY = Pattern.compile("[^\\p{L}_@$].*|.*(?:[/@].|\\d{3}).*", Pattern.DOTALL);

    private Inference() {}

    static ObjectNode of(List<JsonNode> values, int depth) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        if (depth > DEEPEST) {
            return schema;
        } else if (values.stream().allMatch(JsonNode::isNull)) {
            return schema.put("$comment", "No sample has a value here: give the type.");
        }
        Set<String> types = values.stream()
                .map(Inference::typeName)
                .sorted(Comparator.comparing((String type) -> type.equals("null"))
                        .thenComparing(type -> type))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (types.contains("number")) {
            types.remove("integer");
        }
        ArrayNode names = schema.arrayNode();
        types.forEach(names::add);
        schema.set("type", names.size() == 1 ? names.get(0) : names);
        if (types.contains("string")) {
            Texts.describe(values, schema);
        }
        if (types.contains("array")) {
            schema.set("items", of(members(values.stream().filter(JsonNode::isArray)), depth + 1));
        }
        if (types.contains("object")) {
            fields(values.stream().filter(JsonNode::isObject).toList(), schema, depth);
        }
        return schema;
    }

    /** A model that wrote {@code 2.0} was not counting. */
    private static String typeName(JsonNode value) {
        return value.isIntegralNumber() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static List<JsonNode> members(Stream<JsonNode> containers) {
        return containers.flatMap(JsonNode::valueStream).toList();
    }

    private static void fields(List<JsonNode> objects, ObjectNode schema, int depth) {
        Map<String, List<JsonNode>> byName = new LinkedHashMap<>();
        objects.stream()
                .flatMap(JsonNode::propertyStream)
                .forEach(field -> byName.computeIfAbsent(field.getKey(), name -> new ArrayList<>())
                        .add(field.getValue()));
        if (isMap(byName, objects.size())) {
            schema.set("additionalProperties", of(members(objects.stream()), depth + 1));
            return;
        }
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        byName.forEach((name, values) -> {
            properties.set(name, of(values, depth + 1));
            if (values.size() == objects.size()) {
                required.add(name);
            }
        });
        schema.put("additionalProperties", false);
    }

    /** Keys such as paths, dates and ids are data: none is in every object, and the next answer will have others. */
    private static boolean isMap(Map<String, List<JsonNode>> byName, int objects) {
        boolean noneConstant = byName.values().stream().allMatch(values -> values.size() < objects);
        return noneConstant
                && (byName.size() > MOST_FIELDS || byName.keySet().stream().allMatch(DATA_KEY.asMatchPredicate()));
    }
}
