package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Ratio;

/** The parts that answers share, under the names of a metrics record. */
final class Json {
    private static final int FAULTS_SHOWN = 20;

    private Json() {}

    static ObjectNode period(Query query) {
        ObjectNode answer = JsonNodeFactory.instance.objectNode();
        answer.put("from", query.from.toString()).put("to", query.to.toString());
        ObjectNode filters = answer.putObject("filters");
        query.filters.forEach((dimension, value) -> filters.put(dimension.code(), value));
        return answer;
    }

    /** What a split does not count is left out under one, since a 0 would be untrue. */
    static void putCounts(ObjectNode into, Counts counts, boolean underSplit) {
        for (Count count : Count.values()) {
            if (!underSplit || count.isSplit()) {
                into.put(count.code(), counts.get(count));
            }
        }
        putRates(into, counts);
    }

    static void putRates(ObjectNode into, Counts counts) {
        for (Ratio ratio : Ratio.values()) {
            into.put(ratio.code(), ratio.of(counts));
        }
    }

    static void putFaults(ObjectNode into, Figures figures) {
        for (Fault fault : Fault.values()) {
            ArrayNode list = into.putArray(fault.code());
            figures.of(fault)
                    .largest(FAULTS_SHOWN)
                    .forEach(
                            (name, counts) -> list.addObject().put("name", name).put("count", counts.get(Count.TOTAL)));
        }
    }
}
