package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shapes of one schema. Each is made when first needed and only once, so a recursive schema has few. */
public final class Shapes {
    /**
     * @param parts the subschemas that all apply to the value
     * @param unions the {@code anyOf} and {@code oneOf} among them for which no branch has been chosen
     */
    record Key(List<SchemaNode> parts, List<List<SchemaNode>> unions) {}

    private static final List<String> SAME_VALUE = List.of("if", "then", "else", "allOf", "anyOf", "oneOf");
    private static final List<String> SAME_VALUE_BY_NAME = List.of("dependentSchemas", "dependencies");
    private static final List<String> INNER_VALUES = List.of("items", "prefixItems", "additionalProperties");
    private static final List<String> INNER_VALUES_BY_NAME = List.of("properties", "patternProperties");

    private final SchemaNode schema;
    private final Map<Key, Shape> known = new ConcurrentHashMap<>();
    private volatile @Nullable Shape root;
    private volatile @Nullable Set<String> allNames;

    Shapes(SchemaNode schema) {
        this.schema = schema;
    }

    public Shape root() {
        Shape shape = root;
        if (shape == null) {
            shape = of(List.of(schema));
            root = shape;
        }
        return shape;
    }

    /** The folded name of every field that the schema declares, at any level. */
    public Set<String> allNames() {
        Set<String> names = allNames;
        if (names == null) {
            names = namesUnder(List.of(schema), true);
            allNames = names;
        }
        return names;
    }

    Shape of(List<SchemaNode> nodes) {
        return extend(new Key(List.of(), List.of()), nodes);
    }

    List<Shape> branchesOf(Key key) {
        if (key.unions().isEmpty()) {
            return List.of();
        }
        Key decided = new Key(key.parts(), key.unions().subList(1, key.unions().size()));
        return key.unions().get(0).stream()
                .map(branch -> extend(decided, List.of(branch)))
                .toList();
    }

    private Shape extend(Key base, List<SchemaNode> nodes) {
        Set<SchemaNode> parts = new LinkedHashSet<>(base.parts());
        List<List<SchemaNode>> unions = new ArrayList<>(base.unions());
        Deque<SchemaNode> pending = new ArrayDeque<>(nodes);
        while (!pending.isEmpty()) {
            SchemaNode node = pending.remove();
            if (parts.add(node)) {
                addReferenced(node, pending);
                pending.addAll(under(node, "allOf"));
                unions.add(under(node, "anyOf"));
                unions.add(under(node, "oneOf"));
            }
        }
        unions.removeIf(List::isEmpty);
        return known.computeIfAbsent(new Key(List.copyOf(parts), unions), key -> new Shape(this, key));
    }

    static Set<String> namesUnder(List<SchemaNode> nodes, boolean atAnyLevel) {
        Set<String> names = new HashSet<>();
        Set<SchemaNode> seen = new HashSet<>();
        Deque<SchemaNode> pending = new ArrayDeque<>(nodes);
        while (!pending.isEmpty()) {
            SchemaNode node = pending.remove();
            if (!node.json().isObject() || !seen.add(node)) {
                continue;
            }
            node.json().path("properties").fieldNames().forEachRemaining(name -> names.add(Names.fold(name)));
            node.json().path("required").forEach(name -> names.add(Names.fold(name.asText())));
            addReferenced(node, pending);
            SAME_VALUE.forEach(keyword -> pending.addAll(under(node, keyword)));
            SAME_VALUE_BY_NAME.forEach(keyword -> pending.addAll(named(node, keyword)));
            if (atAnyLevel) {
                INNER_VALUES.forEach(keyword -> pending.addAll(under(node, keyword)));
                INNER_VALUES_BY_NAME.forEach(keyword -> pending.addAll(named(node, keyword)));
            }
        }
        return names;
    }

    private static void addReferenced(SchemaNode node, Deque<SchemaNode> pending) {
        SchemaNode referenced = node.json().has("$ref") ? node.referenced() : null;
        if (referenced != null) {
            pending.add(referenced);
        }
    }

    /** The subschema of a keyword, or each one that it lists. */
    private static List<SchemaNode> under(SchemaNode node, String keyword) {
        JsonNode value = node.json().path(keyword);
        if (value.isArray()) {
            return IntStream.range(0, value.size())
                    .mapToObj(index -> node.child(keyword, index))
                    .toList();
        }
        return value.isObject() ? List.of(node.child(keyword)) : List.of();
    }

    private static List<SchemaNode> named(SchemaNode node, String keyword) {
        return node.json()
                .path(keyword)
                .propertyStream()
                .filter(entry -> entry.getValue().isObject())
                .map(entry -> node.child(keyword, entry.getKey()))
                .toList();
    }
}
