package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Schema;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.schema.Subschema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a branch of a union plainly asks for, seen through references. It can rule a value out, and never let one pass. */
final class Branch {
    private final Schema schema;
    private final List<Subschema> parts;
    private final List<JsonNode> constants;
    private final List<JsonNode> types;
    private final int typeMask;
    private final Set<String> fields = new LinkedHashSet<>();
    private final Set<String> required = new LinkedHashSet<>();
    private final Map<String, List<JsonNode>> constantsByField = new ConcurrentHashMap<>();

    /** The field that the branch fixes most narrowly, and the strings that it allows there. */
    private final @Nullable String tag;

    private final Set<String> tagTexts = new HashSet<>();

    Branch(Subschema place, Schema schema) {
        this.schema = schema;
        parts = parts(place);
        constants = constants(parts);
        types = types(parts);
        typeMask = Values.typeMask(JsonNodeFactory.instance.arrayNode().addAll(types));
        for (Subschema part : parts) {
            part.json().path("properties").fieldNames().forEachRemaining(fields::add);
            part.json().path("required").forEach(name -> required.add(name.asText()));
        }
        tag = fields.stream()
                .filter(name -> !constantsOf(name).isEmpty())
                .min(Comparator.comparingInt(name -> constantsOf(name).size()))
                .orElse(null);
        if (tag != null) {
            constantsOf(tag).stream().filter(JsonNode::isTextual).forEach(text -> tagTexts.add(text.textValue()));
        }
    }

    /** Whether the value's tag names another branch, which spares trying all of this one. */
    boolean isContradictedBy(JsonNode value) {
        String given = tag == null ? null : value.path(tag).textValue();
        return given != null && !tagTexts.contains(given);
    }

    Schema schema() {
        return schema;
    }

    /** The only values allowed; empty if the branch lists none. */
    List<JsonNode> constants() {
        return constants;
    }

    /** The names of the only types allowed; empty if the branch names none. */
    List<JsonNode> types() {
        return types;
    }

    Set<String> fields() {
        return fields;
    }

    Set<String> required() {
        return required;
    }

    List<JsonNode> constantsOf(String field) {
        return constantsByField.computeIfAbsent(
                field,
                name -> constants(parts.stream()
                        .filter(part -> part.enforces("properties"))
                        .flatMap(part -> parts(part.child("properties", name)).stream())
                        .toList()));
    }

    boolean admitsTypeOf(JsonNode value) {
        return types.isEmpty() || Values.hasType(value, typeMask);
    }

    static boolean contains(List<JsonNode> options, JsonNode value) {
        return options.stream().anyMatch(option -> JsonValues.same(option, value));
    }

    /** The subschema and all that must hold with it. */
    private static List<Subschema> parts(Subschema place) {
        List<Subschema> parts = new ArrayList<>(List.of(place));
        for (int i = 0; i < parts.size(); i++) {
            Subschema part = parts.get(i);
            Stream.concat(Stream.ofNullable(part.referenced()), part.branches("allOf").stream())
                    .filter(next -> !parts.contains(next))
                    .forEachOrdered(parts::add);
        }
        return parts;
    }

    private static List<JsonNode> constants(List<Subschema> parts) {
        for (Subschema part : parts) {
            if (part.enforces("const")) {
                return List.of(part.json().get("const"));
            }
            if (part.enforces("enum")) {
                return part.json().get("enum").valueStream().toList();
            }
        }
        return List.of();
    }

    private static List<JsonNode> types(List<Subschema> parts) {
        return parts.stream()
                .filter(part -> part.enforces("type"))
                .findFirst()
                .map(part -> Values.typeNames(part.json().get("type")).stream())
                .orElseGet(() -> constants(parts).stream()
                        .map(constant -> constant.getNodeType().name().toLowerCase(Locale.ROOT)))
                .<JsonNode>map(TextNode::valueOf)
                .toList();
    }
}
