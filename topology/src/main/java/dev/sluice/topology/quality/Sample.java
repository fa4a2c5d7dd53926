package dev.sluice.topology.quality;

import dev.sluice.events.MetricsRecord;

/** Some responses, and how many of them fell short in each way. */
public record Sample(long total, long unparsed, long invalid, long reviewed) {
    public static final Sample EMPTY = new Sample(0, 0, 0, 0);

    public static Sample of(MetricsRecord record) {
        return of(Counts.of(record));
    }

    public static Sample of(Counts counts) {
        long total = counts.get(Count.TOTAL);
        return new Sample(
                total,
                total - counts.get(Count.JSON_PARSED),
                total - counts.get(Count.SCHEMA_VALID),
                counts.get(Count.REVIEWED));
    }

    Sample plus(Sample other) {
        return new Sample(
                total + other.total, unparsed + other.unparsed, invalid + other.invalid, reviewed + other.reviewed);
    }

    Sample halved() {
        return new Sample(total / 2, unparsed / 2, invalid / 2, reviewed / 2);
    }
}
