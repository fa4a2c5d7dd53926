package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a schema asks of one value, gathered through {@code $ref} and {@code allOf}. It guides repair and decides
 * nothing: whatever it leaves out, such as conditions, the validator still enforces. Safe to share between threads.
 */
public final class Shape {
    private final Shapes shapes;
    private final Shapes.Key key;
    private final Set<JsonNodeType> types = EnumSet.allOf(JsonNodeType.class);
    private final Set<String> declared = new LinkedHashSet<>();
    private final Set<String> required = new LinkedHashSet<>();
    private final Map<String, List<String>> byFoldedName = new LinkedHashMap<>();
    private final Map<Object, Shape> children = new ConcurrentHashMap<>();
    private final List<JsonNode> members = new ArrayList<>();
    private boolean wholeNumber;
    private boolean closed;
    private boolean hasPatterns;
    private int positions;
    private @Nullable JsonNode defaultValue;
    private volatile @Nullable List<Shape> branches;
    private volatile @Nullable Set<String> mentioned;

    Shape(Shapes shapes, Shapes.Key key) {
        this.shapes = shapes;
        this.key = key;
        key.parts().forEach(this::absorb);
        declared.forEach(name -> byFoldedName
                .computeIfAbsent(Names.fold(name), unused -> new ArrayList<>())
                .add(name));
    }

    private void absorb(SchemaNode part) {
        JsonNode schema = part.json();
        hasPatterns |= schema.has("patternProperties");
        if (defaultValue == null) {
            defaultValue = schema.get("default");
        }
        // Draft-07 ignores what stands beside a reference.
        if (schema.has("$ref")
                && schema.propertyStream()
                        .map(Map.Entry::getKey)
                        .noneMatch(keyword -> !keyword.equals("$ref") && part.enforces(keyword))) {
            return;
        }
        if (schema.isBoolean() && !schema.booleanValue()) {
            types.clear();
        }
        if (schema.has("type")) {
            Set<String> names = new HashSet<>();
            (schema.get("type").isArray() ? schema.get("type") : List.of(schema.get("type")))
                    .forEach(name -> names.add(name.asText()));
            wholeNumber |= names.contains("integer") && !names.contains("number");
            types.removeIf(type -> !names.contains(type.name().toLowerCase(Locale.ROOT))
                    && !(type == JsonNodeType.NUMBER && names.contains("integer")));
        }
        if (schema.has("const") || schema.has("enum")) {
            members.clear();
            (schema.has("const") ? List.of(schema.get("const")) : schema.get("enum")).forEach(members::add);
            types.retainAll(members.stream().map(JsonNode::getNodeType).toList());
        }
        schema.path("properties").fieldNames().forEachRemaining(declared::add);
        schema.path("required").forEach(name -> required.add(name.asText()));
        declared.addAll(required);
        closed |= !schema.path("additionalProperties").asBoolean(true)
                || !schema.path("unevaluatedProperties").asBoolean(true);
        positions = Math.max(positions, schema.path(tupleKeyword(schema)).size());
    }

    public boolean accepts(JsonNode value) {
        for (SchemaNode part : key.parts()) {
            if (!part.accepts(value)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a value of this type could pass, in any branch. */
    public boolean allows(JsonNodeType type) {
        return types.contains(type)
                && (key.unions().isEmpty() || branches().stream().anyMatch(branch -> branch.allows(type)));
    }

    public boolean wantsWholeNumber() {
        return wholeNumber;
    }

    /** The values of an {@code enum} or a {@code const}; empty where there is none. */
    public List<JsonNode> members() {
        return members;
    }

    public @Nullable JsonNode defaultValue() {
        return defaultValue;
    }

    public Set<String> declared() {
        return declared;
    }

    public Set<String> required() {
        return required;
    }

    /** The declared names that differ from this one in spelling at most. */
    public List<String> spellingsOf(String name) {
        return byFoldedName.getOrDefault(Names.fold(name), List.of());
    }

    /** The folded names that this object may have under any branch or condition. */
    public Set<String> mentioned() {
        Set<String> names = mentioned;
        if (names == null) {
            names = Shapes.namesUnder(key.parts(), false);
            mentioned = names;
        }
        return names;
    }

    /** Whether the name is neither declared nor matched by a pattern. */
    public boolean isExtra(String name) {
        return !declared.contains(name) && patternsFor(name).isEmpty();
    }

    public boolean hasExtraField(JsonNode object) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            if (isExtra(member.getKey())) {
                return true;
            }
        }
        return false;
    }

    /** Whether extra fields are forbidden. */
    public boolean isClosed() {
        return closed;
    }

    /** One shape for each branch of the first union that is still to be decided; empty where there is none. */
    public List<Shape> branches() {
        List<Shape> known = branches;
        if (known == null) {
            known = shapes.branchesOf(key);
            branches = known;
        }
        return known;
    }

    public Shape property(String name) {
        if (declared.contains(name)) {
            return child(name, part -> forProperty(part, name));
        }
        // Keyed by what matched and not by the name, which comes from the model and would fill the map.
        return child(patternsFor(name), part -> forProperty(part, name));
    }

    public Shape item(int index) {
        int position = Math.min(index, positions);
        return child(position, part -> {
            String tuple = tupleKeyword(part.json());
            if (position < part.json().path(tuple).size()) {
                return List.of(part.child(tuple, position));
            }
            String rest = tuple.equals("items") ? "additionalItems" : "items";
            return part.json().has(rest) ? List.of(part.child(rest)) : List.of();
        });
    }

    private Shape child(Object name, Function<SchemaNode, List<SchemaNode>> select) {
        Shape known = children.get(name);
        if (known != null) {
            return known;
        }
        Shape child = shapes.of(key.parts().stream()
                .flatMap(part -> select.apply(part).stream())
                .toList());
        children.put(name, child);
        return child;
    }

    private List<String> patternsFor(String name) {
        return !hasPatterns
                ? List.of()
                : key.parts().stream()
                        .flatMap(part -> patternsFor(part, name).stream())
                        .toList();
    }

    private static List<String> patternsFor(SchemaNode part, String name) {
        return part.json()
                .path("patternProperties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(pattern -> part.patternMatches(pattern, name))
                .toList();
    }

    private static List<SchemaNode> forProperty(SchemaNode part, String name) {
        List<SchemaNode> found = new ArrayList<>();
        if (part.json().path("properties").has(name)) {
            found.add(part.child("properties", name));
        }
        patternsFor(part, name).forEach(pattern -> found.add(part.child("patternProperties", pattern)));
        if (found.isEmpty() && part.json().has("additionalProperties")) {
            found.add(part.child("additionalProperties"));
        }
        return found;
    }

    /** Before draft 2020-12, a list under {@code items} describes the positions of a tuple. */
    private static String tupleKeyword(JsonNode schema) {
        return schema.path("items").isArray() ? "items" : "prefixItems";
    }
}
