package dev.sluice.engine.variant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.engine.contract.SchemaNode;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One form that a value can take: one type, and one branch of each union. What it says holds for every such value,
 * but it may leave out constraints, such as conditions.
 *
 * @param parts the subschemas that the value passes
 * @param excluded subschemas that the value fails: the other branches of a {@code oneOf}, and what is under {@code not}
 */
public record Variant(ValueType type, List<SchemaNode> parts, List<SchemaNode> excluded) {
    /** The values of a keyword in all parts. */
    public Stream<JsonNode> all(String keyword) {
        return parts.stream()
                .filter(part -> part.enforces(keyword))
                .map(part -> part.json().path(keyword));
    }

    public boolean has(String keyword) {
        return all(keyword).findAny().isPresent();
    }

    /** Every value of this form, or null if they are not few. */
    public @Nullable List<JsonNode> values() {
        Stream<JsonNode> candidates;
        if (type == ValueType.NULL) {
            candidates = Stream.of(NullNode.getInstance());
        } else if (type == ValueType.BOOLEAN) {
            candidates = Stream.of(BooleanNode.TRUE, BooleanNode.FALSE);
        } else if (has("const")) {
            candidates = all("const").limit(1);
        } else if (has("enum")) {
            candidates = all("enum").limit(1).flatMap(JsonNode::valueStream);
        } else {
            return null;
        }
        return candidates
                .filter(value -> ValueType.of(value) == type && parts.stream().allMatch(part -> part.accepts(value)))
                .toList();
    }

    /** The names under {@code properties}, also those of branches not taken and of conditions. */
    public Set<String> mentioned() {
        return namesIn(parts.stream().flatMap(part -> Subschemas.inPlace(part).stream()));
    }

    public Set<String> declared() {
        return namesIn(parts.stream());
    }

    private static Set<String> namesIn(Stream<SchemaNode> schemas) {
        return schemas.flatMap(part -> Subschemas.names(part, "properties").stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public Set<String> required() {
        return all("required")
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public List<SchemaNode> field(String name) {
        return parts.stream()
                .flatMap(part -> Members.field(part, name).stream())
                .toList();
    }

    public int positions() {
        return parts.stream().mapToInt(Members::positions).max().orElse(0);
    }

    public List<SchemaNode> item(int index) {
        return parts.stream()
                .flatMap(part -> Members.item(part, index).stream())
                .toList();
    }

    /** The most items that a list can have, or null if there is no limit. */
    public @Nullable BigDecimal maxItems() {
        Stream<BigDecimal> closedTuple = IntStream.rangeClosed(0, positions())
                .filter(index -> item(index).stream().anyMatch(Subschemas::isFalse))
                .mapToObj(BigDecimal::valueOf);
        return Stream.concat(closedTuple, all("maxItems").map(JsonNode::decimalValue))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
