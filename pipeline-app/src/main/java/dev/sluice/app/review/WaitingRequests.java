package dev.sluice.app.review;

import dev.sluice.engine.event.ReviewIds;
import dev.sluice.topology.queue.ItemKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Which requests have an item that waits for review: a counting Bloom filter, in 8 MB however long the queue is. A no
 * is right. A yes may be wrong, about once in 15,000 with 100,000 items and once in 35 with a million. One thread counts.
 */
final class WaitingRequests {
    private static final int BITS = 23;
    private static final long[] HASHES = {0x9E3779B97F4A7C15L, 0xC2B2AE3D27D4EB4FL, 0xD6E8FEB86659FD93L};
    private static final VarHandle COUNTER = MethodHandles.arrayElementVarHandle(byte[].class);

    private final byte[] counters = new byte[1 << BITS];

    void count(Row row, int change) {
        if (row.facets().isPending() && row.facets().kind().equals(ItemKind.REVIEW.code())) {
            String requestKey = ReviewIds.keyOfReview(row.reviewId());
            for (long hash : HASHES) {
                int counter = counterOf(requestKey, hash);
                // A full counter has lost count, and stays full.
                if (counters[counter] != Byte.MAX_VALUE) {
                    COUNTER.setRelease(counters, counter, (byte) (counters[counter] + change));
                }
            }
        }
    }

    boolean mayHave(String requestKey) {
        for (long hash : HASHES) {
            if ((byte) COUNTER.getAcquire(counters, counterOf(requestKey, hash)) == 0) {
                return false;
            }
        }
        return true;
    }

    private static int counterOf(String requestKey, long hash) {
        return (int) ((requestKey.hashCode() * hash) >>> (Long.SIZE - BITS));
    }
}
