package dev.sluice.topology.quality;

import dev.sluice.events.FaultEntry;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.SplitEntry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All that a metrics record counts, in a form that can be summed over tasks, windows and groups. */
public final class Figures {
    private final Counts counts = new Counts();
    private final Map<Split, Shares> splits = new EnumMap<>(Split.class);
    private final Map<Fault, Shares> faults = new EnumMap<>(Fault.class);

    private static Figures of(MetricsRecord record) {
        Figures figures = new Figures();
        figures.counts.add(Counts.of(record));
        for (Split split : Split.values()) {
            for (Object item : (List<?>) record.get(split.field())) {
                SplitEntry entry = (SplitEntry) item;
                figures.by(split).add(entry.getValue(), Counts.of(entry));
            }
        }
        for (Fault fault : Fault.values()) {
            for (Object item : (List<?>) record.get(fault.code())) {
                FaultEntry entry = (FaultEntry) item;
                figures.of(fault).add(entry.getName(), new Counts().add(Count.TOTAL, entry.getCount()));
            }
        }
        return figures;
    }

    /** From Sluice's own stores, which hold a record's plain JSON whatever the format of the topic is. */
    public static Figures fromStored(byte[] json) {
        return of(PlainJson.read(json, MetricsRecord.class));
    }

    public Counts counts() {
        return counts;
    }

    public Shares by(Split split) {
        return splits.computeIfAbsent(split, unused -> new Shares());
    }

    public Shares of(Fault fault) {
        return faults.computeIfAbsent(fault, unused -> new Shares());
    }

    public Figures add(Figures more) {
        counts.add(more.counts);
        more.splits.forEach((split, shares) -> by(split).add(shares));
        more.faults.forEach((fault, shares) -> of(fault).add(shares));
        return this;
    }

    /** Sets all of the record but its window and group, with at most so many names in a list, {@code other} aside. */
    public MetricsRecord fill(MetricsRecord record, int limit) {
        counts.fill(record);
        for (Split split : Split.values()) {
            List<SplitEntry> entries = new ArrayList<>();
            by(split).largest(limit).forEach((value, share) -> {
                SplitEntry entry = new SplitEntry();
                entry.setValue(value);
                share.fill(entry);
                entries.add(entry);
            });
            record.put(split.field(), entries);
        }
        for (Fault fault : Fault.values()) {
            List<FaultEntry> entries = new ArrayList<>();
            of(fault)
                    .largest(limit)
                    .forEach((name, share) -> entries.add(new FaultEntry(name, share.get(Count.TOTAL))));
            record.put(fault.code(), entries);
        }
        return record;
    }
}
