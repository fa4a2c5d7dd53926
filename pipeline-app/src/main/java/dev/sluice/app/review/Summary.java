package dev.sluice.app.review;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.topology.queue.ItemKind;
import dev.sluice.topology.queue.ItemStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The size and make-up of the backlog. */
final class Summary {
    private static final int MAX_VALUES = 100;

    private final Map<Facets, Long> matches = new HashMap<>();
    private final ObjectNode json = JsonNodeFactory.instance.objectNode();

    private Summary() {}

    static ObjectNode of(Index index, Filter filter, Instant now) {
        Summary summary = new Summary();
        index.count(filter, (facets, count) -> summary.matches.merge(facets, count, Long::sum));
        summary.addSize(index, filter, now);
        summary.addTotals(index);
        summary.addFacet("contract", Facets::contract);
        summary.addFacet("reason", Facets::reason);
        summary.addFacet("model", Facets::model);
        summary.addFacet("prompt_version", Facets::promptVersion);
        summary.addGroups(index, filter);
        return summary.json;
    }

    private void addSize(Index index, Filter filter, Instant now) {
        Optional<Instant> oldest = first(index, filter).map(row -> Instant.ofEpochMilli(row.arrival()));
        json.put("total", matches.values().stream().mapToLong(Long::longValue).sum());
        json.put("oldest_at", oldest.map(Instant::toString).orElse(null));
        json.put(
                "oldest_age_seconds",
                oldest.map(time -> Math.max(0, Duration.between(time, now).toSeconds()))
                        .orElse(null));
    }

    private void addTotals(Index index) {
        Map<String, Long> totals = new HashMap<>();
        index.countAll((facets, count) ->
                totals.merge(facets.isPending() ? facets.kind() : facets.status(), count, Long::sum));
        for (ItemKind kind : ItemKind.values()) {
            json.withObjectProperty("pending").put(kind.code(), totals.getOrDefault(kind.code(), 0L));
        }
        for (ItemStatus mark : List.of(ItemStatus.RIGHT, ItemStatus.WRONG)) {
            json.withObjectProperty("audit").put(mark.code(), totals.getOrDefault(mark.code(), 0L));
        }
    }

    private void addFacet(String name, Function<Facets, String> facet) {
        ArrayNode values = json.withObjectProperty("facets").putArray(name);
        largest(facet)
                .forEach(
                        value -> values.addObject().put("value", value.getKey()).put("count", value.getValue()));
    }

    private void addGroups(Index index, Filter filter) {
        ArrayNode groups = json.putArray("groups");
        for (Map.Entry<String, Long> group : largest(Facets::group)) {
            first(index, filter.inGroup(group.getKey()))
                    .ifPresent(example -> groups.addObject()
                            .put("group", group.getKey())
                            .put("count", group.getValue())
                            .put("contract", example.facets().contract())
                            .put("reason", example.facets().reason())
                            .put("code", example.facets().code())
                            .put("pointer", example.facets().pointer())
                            .put("message", example.message()));
        }
    }

    private List<Map.Entry<String, Long>> largest(Function<Facets, String> facet) {
        Map<String, Long> counts = new HashMap<>();
        matches.forEach((facets, count) -> counts.merge(facet.apply(facets), count, Long::sum));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(MAX_VALUES)
                .toList();
    }

    private static Optional<Row> first(Index index, Filter filter) {
        return index.page(filter, "", 1).stream().findFirst();
    }
}
