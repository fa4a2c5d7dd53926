package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.events.MetricsRecord;

/** Reads {@link Topics#metricDeltas}, whose committed records add up to the published totals. */
public final class Deltas {
    private Deltas() {}

    /** The counts by which a group has grown. */
    public static MetricsRecord read(byte[] key, byte[] value) {
        return Sums.record(Slot.ofKey(new String(key, UTF_8)), StoredFormat.COUNTS.deserialize("deltas", value));
    }
}
