package dev.sluice.topology;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Split;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The finest thing that a task counts. A response falls into one cell, whatever the number of splits, and into one more
 * for each of its faults.
 *
 * @param labels the name of the fault; or else a value for each split, or none for what only the group counts
 */
record Cell(Slot slot, @Nullable Fault fault, List<String> labels) {
    static List<String> splitsOf(Accepted response) {
        return Split.valuesOf(
                response.dimensions().project(),
                response.dimensions().taskType(),
                response.event().getInputTokens(),
                response.event().getOutputTokens());
    }

    static Cell ofKey(String key) {
        int end = key.indexOf('\n');
        List<String> parts = Slot.texts(key.substring(end + 1));
        return new Cell(
                Slot.ofKey(key.substring(0, end)),
                parts.get(0).isEmpty() ? null : Fault.valueOf(parts.get(0)),
                parts.subList(1, parts.size()));
    }

    String key() {
        List<String> parts = new ArrayList<>(labels);
        parts.add(0, fault == null ? "" : fault.name());
        return slot.key() + "\n" + Slot.json(parts);
    }

    void addTo(Figures figures, Counts counts) {
        if (fault != null) {
            figures.of(fault).add(labels.get(0), counts);
            return;
        }
        figures.counts().add(counts);
        Iterator<Split> splits = EnumSet.allOf(Split.class).iterator();
        labels.forEach(label -> figures.by(splits.next()).add(label, counts));
    }
}
