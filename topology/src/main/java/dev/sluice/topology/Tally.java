package dev.sluice.topology;

import dev.sluice.engine.verdict.Milestones;
import dev.sluice.events.ConversionEntry;
import dev.sluice.topology.stored.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * One task's counts since they were last forwarded. A processor has no hook before a commit, so every count goes into
 * a logged store, whose cache turns them into one changelog record per slot and commit.
 */
final class Tally {
    private static final Duration FORWARD_INTERVAL = Duration.ofSeconds(1);

    private final TopologyOptions.Windows windows;
    private final Outlets outlets;

    /** Mirrors the store, to spare each record a look-up and the making of a key. */
    private final Map<Slot, KeyValue<String, Counts>> open = new HashMap<>();

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private KeyValueStore<String, Counts> store;

    Tally(TopologyOptions.Windows windows, Outlets outlets) {
        this.windows = windows;
        this.outlets = outlets;
    }

    void init(ProcessorContext<Object, Object> context) {
        // A task starts again after an aborted transaction, whose counts must be forgotten.
        open.clear();
        store = context.getStateStore(outlets.deltaStore());
        context.schedule(FORWARD_INTERVAL, PunctuationType.WALL_CLOCK_TIME, now -> forward(context, now));
    }

    void validated(long arrival, Group group, Milestones milestones) {
        Counts one = counts(milestones);
        one.setValidated(1);
        one.setRepairsSucceeded(one.getRepairsTried());
        add(arrival, group, one);
    }

    void reviewed(long arrival, Group group, Milestones milestones) {
        Counts one = counts(milestones);
        one.setReviewed(1);
        add(arrival, group, one);
    }

    void deprecated(long arrival, Group group) {
        Counts one = new Counts();
        one.setDeprecated(1);
        add(arrival, group, one);
    }

    /** Counts the copies of a validated record, by whichever route it came. */
    void conversions(long arrival, Group group, List<ConversionEntry> conversions) {
        if (!conversions.isEmpty()) {
            Counts some = new Counts();
            some.setConverted(conversions.stream()
                    .filter(entry -> entry.getErrors().isEmpty())
                    .count());
            some.setConversionsFailed(conversions.size() - some.getConverted());
            add(arrival, group, some);
        }
    }

    void deadLetter(long arrival) {
        Counts one = new Counts();
        one.setDeadLetters(1);
        add(arrival, Group.DEAD_LETTERS, one);
    }

    void completion(Slot slot) {
        Counts one = new Counts();
        one.setModelCompletions(1);
        add(slot.start(), slot.group(), one);
    }

    void closed(long now, Group group, ItemStatus status) {
        Counts one = new Counts();
        switch (status) {
            case APPROVED -> one.setApproved(1);
            case REJECTED -> one.setRejected(1);
            case SENT_BACK -> one.setSentBack(1);
            case REPLAYED -> one.setReplayed(1);
            case RIGHT -> one.setAuditedRight(1);
            case WRONG -> one.setAuditedWrong(1);
            case PENDING, SUPERSEDED -> throw new IllegalArgumentException("no decision leads to " + status);
        }
        add(now, group, one);
    }

    private static Counts counts(Milestones milestones) {
        Counts one = new Counts();
        one.setJsonParsed(milestones.parsed() ? 1 : 0);
        one.setSchemaValid(milestones.schemaValid() ? 1 : 0);
        one.setRepairsTried(milestones.repairTried() ? 1 : 0);
        return one;
    }

    private void add(long arrival, Group group, Counts one) {
        KeyValue<String, Counts> delta = open.computeIfAbsent(Slot.at(arrival, windows.size(), group), this::load);
        Sums.add(delta.value, one);
        store.put(delta.key, delta.value);
    }

    private KeyValue<String, Counts> load(Slot slot) {
        String key = slot.key();
        Counts stored = store.get(key);
        return KeyValue.pair(key, stored == null ? new Counts() : stored);
    }

    private void forward(ProcessorContext<Object, Object> context, long now) {
        for (KeyValue<String, Counts> delta : pending()) {
            context.forward(new Record<>(delta.key, delta.value, now), outlets.deltas());
            store.delete(delta.key);
        }
        open.clear();
    }

    private List<KeyValue<String, Counts>> pending() {
        List<KeyValue<String, Counts>> deltas = new ArrayList<>();
        try (KeyValueIterator<String, Counts> all = store.all()) {
            all.forEachRemaining(deltas::add);
        }
        return deltas;
    }
}
