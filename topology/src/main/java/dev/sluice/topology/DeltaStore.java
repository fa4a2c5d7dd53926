package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.events.PlainJson;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * One task's counts since they were last forwarded. A processor has no hook before a commit, so every count goes into
 * a logged store, whose cache turns them into one changelog record per cell and commit.
 */
final class DeltaStore {
    /** Each forward costs a record for every group with traffic, here and where they are summed. */
    static final Duration FORWARD_INTERVAL = Duration.ofSeconds(2);

    /** A flood of labels is forwarded early, which bounds the heap and the store. */
    static final int MAX_CELLS = 2_000;

    private final Outlets outlets;

    /** Mirrors the store, to spare each record a look-up and the making of a key. */
    private final Map<Cell, KeyValue<Bytes, Counts>> open = new HashMap<>();

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private ProcessorContext<Object, Object> context;

    @SuppressWarnings("NullAway.Init")
    private KeyValueStore<Bytes, byte[]> store;

    DeltaStore(Outlets outlets) {
        this.outlets = outlets;
    }

    void init(ProcessorContext<Object, Object> context) {
        // A task starts again after an aborted transaction, whose counts must be forgotten.
        open.clear();
        this.context = context;
        store = context.getStateStore(outlets.deltaStore());
        context.schedule(FORWARD_INTERVAL, PunctuationType.WALL_CLOCK_TIME, this::forward);
    }

    void add(Cell cell, Counts more) {
        KeyValue<Bytes, Counts> delta = open.computeIfAbsent(cell, this::load);
        store.put(delta.key, FormatVersion.stamp(delta.value.add(more).toBytes()));
        if (open.size() >= MAX_CELLS) {
            forward(context.currentSystemTimeMs());
        }
    }

    private KeyValue<Bytes, Counts> load(Cell cell) {
        Bytes key = Bytes.wrap(cell.key().getBytes(US_ASCII));
        byte[] stored = store.get(key);
        return KeyValue.pair(key, stored == null ? new Counts() : read(stored));
    }

    private Counts read(byte[] stored) {
        return Counts.fromBytes(FormatVersion.unstamp(outlets.deltaStore(), stored));
    }

    private void forward(long now) {
        Map<Slot, Figures> bySlot = new LinkedHashMap<>();
        for (KeyValue<Bytes, byte[]> delta : pending()) {
            Cell cell = Cell.ofKey(new String(delta.key.get(), US_ASCII));
            cell.addTo(bySlot.computeIfAbsent(cell.slot(), slot -> new Figures()), read(delta.value));
            store.put(delta.key, null);
        }
        open.clear();
        bySlot.forEach((slot, figures) -> context.forward(
                new Record<>(
                        slot.key(),
                        PlainJson.write(slot.record(figures, MetricTotals.MAX_NAMES)),
                        now,
                        FormatVersion.headers()),
                outlets.deltas()));
    }

    private List<KeyValue<Bytes, byte[]>> pending() {
        List<KeyValue<Bytes, byte[]>> deltas = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> all = store.all()) {
            all.forEachRemaining(deltas::add);
        }
        return deltas;
    }
}
