package dev.sluice.engine.variant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.schema.Applicators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the keywords of one subschema, leaving out those that its dialect ignores. */
public final class Subschemas {
    /** What stands under {@code not} says what a value is not, and so describes none of it. */
    private static final List<String> DESCRIBING = Stream.concat(Stream.of("$ref"), Applicators.IN_PLACE.stream())
            .filter(keyword -> !keyword.equals("not"))
            .toList();

    private Subschemas() {}

    public static boolean isFalse(SchemaNode schema) {
        return schema.json().isBoolean() && !schema.json().booleanValue();
    }

    /** The keyword's value; missing where it has no effect. */
    public static JsonNode value(SchemaNode schema, String keyword) {
        return schema.enforces(keyword) ? schema.json().path(keyword) : MissingNode.getInstance();
    }

    /** The keys of a keyword such as {@code properties}. */
    public static List<String> names(SchemaNode schema, String keyword) {
        return value(schema, keyword).propertyStream().map(Map.Entry::getKey).toList();
    }

    /** The keywords that have effect. */
    public static List<String> keywords(SchemaNode schema) {
        return schema.json()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(schema::enforces)
                .toList();
    }

    public static boolean holdsSubschemas(String keyword) {
        return keyword.equals("$ref") || Applicators.includes(keyword);
    }

    /** The subschemas under a keyword, in the order written. For {@code $ref}, its target. */
    public static List<SchemaNode> under(SchemaNode schema, String keyword) {
        JsonNode value = value(schema, keyword);
        if (value.isMissingNode() || !holdsSubschemas(keyword)) {
            return List.of();
        } else if (keyword.equals("$ref")) {
            return List.of(Objects.requireNonNull(schema.referenced()));
        } else if (Applicators.namesItsSubschemas(keyword)) {
            return names(schema, keyword).stream()
                    .map(name -> schema.child(keyword, name))
                    .toList();
        }
        return value.isArray()
                ? IntStream.range(0, value.size())
                        .mapToObj(index -> schema.child(keyword, index))
                        .toList()
                : List.of(schema.child(keyword));
    }

    /** The schema and all that always applies with it. */
    public static Set<SchemaNode> always(SchemaNode schema) {
        return reach(schema, node -> List.of("$ref", "allOf"));
    }

    /** The schema and all that may apply to the same value, under any branch or condition. */
    static Set<SchemaNode> inPlace(SchemaNode schema) {
        return reach(schema, node -> DESCRIBING);
    }

    /** The schema and all that it leads to. */
    public static Set<SchemaNode> all(SchemaNode schema) {
        return reach(schema, Subschemas::keywords);
    }

    private static Set<SchemaNode> reach(SchemaNode start, Function<SchemaNode, List<String>> through) {
        Set<SchemaNode> found = new LinkedHashSet<>(List.of(start));
        Deque<SchemaNode> pending = new ArrayDeque<>(found);
        while (!pending.isEmpty()) {
            SchemaNode node = pending.pop();
            for (String keyword : through.apply(node)) {
                under(node, keyword).stream().filter(found::add).forEach(pending::add);
            }
        }
        return found;
    }
}
