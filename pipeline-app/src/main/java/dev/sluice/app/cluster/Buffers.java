package dev.sluice.app.cluster;

import java.util.Map;

/** Kafka's buffers, sized by the heap. Its own defaults count records, and take them to be small. */
public final class Buffers {
    private static final long MIB = 1024 * 1024;

    private Buffers() {}

    /** A poll unpacks its records all at once, and compression may hide their size until then. */
    static Map<String, Object> ofConsumer() {
        return ofConsumer(heap());
    }

    /** Each stream thread has consumers of its own. */
    public static Map<String, Object> ofStreams(int threads) {
        return ofConsumer(heap() / threads);
    }

    /** Of the writes to all stores, between two commits. */
    public static long uncommittedBytes() {
        return Math.min(heap() / 32, 64 * MIB);
    }

    private static Map<String, Object> ofConsumer(long heap) {
        return Map.of(
                "max.poll.records", (int) Math.max(1, Math.min(heap / (32 * MIB), 1_000)),
                "fetch.max.bytes", (int) Math.max(MIB, Math.min(heap / 64, 50 * MIB)));
    }

    private static long heap() {
        return Runtime.getRuntime().maxMemory();
    }
}
