package dev.sluice.app.repair;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** What this instance's worker has done since it started. Safe to read on any thread. */
public final class RepairCounters {
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong underWay = new AtomicLong();
    private final AtomicLong tokens = new AtomicLong();
    private volatile OptionalLong budgetLeft = OptionalLong.empty();

    public long calls() {
        return calls.get();
    }

    public long callsUnderWay() {
        return underWay.get();
    }

    /** Of the calls that have ended, with the worst case for each whose cost is unknown. */
    public long tokens() {
        return tokens.get();
    }

    /** Today's, for the whole deployment. Empty unless this instance is the one that makes the calls. */
    public OptionalLong budgetLeft() {
        return budgetLeft;
    }

    void started() {
        calls.incrementAndGet();
        underWay.incrementAndGet();
    }

    void ended(long spent) {
        underWay.decrementAndGet();
        tokens.addAndGet(spent);
    }

    void budgetLeft(long left) {
        budgetLeft = OptionalLong.of(left);
    }

    void standingBy() {
        budgetLeft = OptionalLong.empty();
    }
}
