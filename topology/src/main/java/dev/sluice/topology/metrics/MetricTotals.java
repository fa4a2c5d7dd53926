package dev.sluice.topology.metrics;

import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.store.FormatVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Sums the tasks' deltas and publishes absolute totals. Windows expire by wall clock, as stream time can stop or jump. */
public final class MetricTotals extends ContextualProcessor<String, byte[], Object, Object> {
    /** In each list of a record, {@code other} aside. */
    public static final int MAX_NAMES = 50;

    /** Deltas that come within this time share one update of a total, so its cost does not grow with the tasks. */
    public static final Duration SUM_INTERVAL = Duration.ofMillis(500);

    private static final Duration EXPIRY_INTERVAL = Duration.ofMinutes(1);

    /** Totals outlive their window's last count, in case the task moves to an instance whose clock is behind. */
    private static final Duration CLOCK_MARGIN = Duration.ofMinutes(10);

    /** Keeps the first expiry after a long stop within one transaction's time. */
    private static final int MAX_EXPIRED_AT_ONCE = 50_000;

    private final TopologyOptions options;
    private final Map<Long, Integer> groupsByWindowEnd = new HashMap<>();
    private final DeltaStore gathered = new DeltaStore(Names.GATHERED_DELTAS, SUM_INTERVAL, this::sum);

    public MetricTotals(TopologyOptions options) {
        this.options = options;
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);
        groupsByWindowEnd.clear();
        gathered.init(context);
        context.schedule(EXPIRY_INTERVAL, PunctuationType.WALL_CLOCK_TIME, this::expire);
    }

    @Override
    public void process(Record<String, byte[]> deltas) {
        DeltaRecords.read(options.topics().metricDeltas(), deltas.value())
                .forEach(delta -> gathered.add(delta.cell(), delta.counts()));
    }

    private void sum(List<Delta> deltas) {
        long now = context().currentSystemTimeMs();
        Map<Slot, Slot> admitted = new HashMap<>();
        Map<Slot, Figures> bySlot = new LinkedHashMap<>();
        for (Delta delta : deltas) {
            Cell cell = delta.cell();
            Slot slot = admitted.computeIfAbsent(stillOpen(cell.slot(), now), this::admit);
            cell.addTo(bySlot.computeIfAbsent(slot, first -> new Figures()), delta.counts());
        }
        bySlot.forEach((slot, more) -> publish(slot, more, now));
    }

    /** The total of a window that has closed may be gone, and a new one would replace it with a smaller count. */
    private Slot stillOpen(Slot slot, long now) {
        boolean closed = slot.end() < now - options.windows().lateness().toMillis();
        return closed ? Slot.at(now, options.windows().size(), slot.group()) : slot;
    }

    /** The slot itself, or that of {@code other} if its window has no room for one more group. */
    private Slot admit(Slot slot) {
        return totals().get(slot.key()) != null || admitsGroup(slot.end())
                ? slot
                : new Slot(slot.start(), slot.end(), Group.OTHER);
    }

    private void publish(Slot slot, Figures more, long now) {
        String key = slot.key();
        byte[] total = totals().get(key);
        Figures sum =
                total == null ? new Figures() : Figures.fromStored(FormatVersion.unstamp(Names.METRIC_TOTALS, total));
        MetricsRecord record = slot.record(sum.add(more), MAX_NAMES);
        byte[] json = PlainJson.write(record);
        totals().put(key, FormatVersion.stamp(json));
        byte[] value = options.encoder().recode(options.topics().metrics(), json, MetricsRecord.class);
        context().forward(new Record<>(key, value, now), Names.METRICS_OUT);
        context().forward(new Record<>(slot, record, now), Names.ALERTS);
    }

    private boolean admitsGroup(long windowEnd) {
        int groups = groupsByWindowEnd.computeIfAbsent(
                windowEnd,
                end -> keys(totals().prefixScan(Slot.keyPrefix(end), new StringSerializer()), Integer.MAX_VALUE)
                        .size());
        if (groups >= options.windows().maxGroups()) {
            return false;
        }
        groupsByWindowEnd.put(windowEnd, groups + 1);
        return true;
    }

    private void expire(long now) {
        long oldestKept = now - options.windows().lateness().plus(CLOCK_MARGIN).toMillis();
        // Never null for the start: a transactional store then disregards the end too, and gives every key.
        keys(totals().range("[", Slot.keyPrefix(oldestKept)), MAX_EXPIRED_AT_ONCE)
                .forEach(totals()::delete);
        groupsByWindowEnd.keySet().removeIf(end -> end < oldestKept);
    }

    private static List<String> keys(KeyValueIterator<String, byte[]> entries, int limit) {
        try (entries) {
            List<String> keys = new ArrayList<>();
            while (keys.size() < limit && entries.hasNext()) {
                keys.add(entries.next().key);
            }
            return keys;
        }
    }

    private KeyValueStore<String, byte[]> totals() {
        return context().getStateStore(Names.METRIC_TOTALS);
    }
}
