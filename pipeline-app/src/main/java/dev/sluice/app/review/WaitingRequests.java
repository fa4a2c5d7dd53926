package dev.sluice.app.review;

import dev.sluice.engine.event.ReviewIds;
import dev.sluice.topology.ItemKind;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Which requests have an item that waits for review, in 4 MB however long the queue is. Requests share counters, so a
 * yes may be wrong: about once in ten with 100,000 items. A no is right.
 */
final class WaitingRequests {
    private final AtomicIntegerArray counters = new AtomicIntegerArray(1 << 20);

    void count(Row row, int change) {
        if (row.facets().isPending() && row.facets().kind().equals(ItemKind.REVIEW.code())) {
            counters.addAndGet(counterOf(ReviewIds.keyOfReview(row.reviewId())), change);
        }
    }

    boolean mayHave(String requestKey) {
        return counters.get(counterOf(requestKey)) > 0;
    }

    private int counterOf(String requestKey) {
        return Math.floorMod(requestKey.hashCode(), counters.length());
    }
}
