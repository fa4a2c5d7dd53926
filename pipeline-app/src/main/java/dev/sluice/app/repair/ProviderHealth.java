package dev.sluice.app.repair;

import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;

/** What recent calls say of the next one. For one thread. */
final class ProviderHealth {
    private static final int FAILURES_FOR_AN_OUTAGE = 5;

    private int failuresInARow;
    private long lastFailureAt;

    /** The slowest of the recent replies, in milliseconds. */
    private long slowReply;

    void record(Completion completion, long now) {
        if (completion instanceof Completion.Reply reply) {
            slowReply = Math.max(reply.milliseconds(), slowReply - slowReply / 8);
        }
        boolean silent = completion instanceof Completion.Failed failed
                && (failed.failure() == Failure.PROVIDER_DOWN || failed.failure() == Failure.PROVIDER_TIMEOUT);
        failuresInARow = silent ? Math.min(failuresInARow + 1, FAILURES_FOR_AN_OUTAGE) : 0;
        lastFailureAt = silent ? now : lastFailureAt;
    }

    boolean isDown() {
        return failuresInARow == FAILURES_FOR_AN_OUTAGE;
    }

    /** In an outage, one failed call answers for all that were waiting. The next to come finds out if it is over. */
    boolean hasFailedSince(Request request) {
        return isDown() && request.queuedAt() <= lastFailureAt;
    }

    /**
     * Under overload the oldest request is always nearly expired, so calling for it would make every reply late. A
     * request with half its time left is always tried, or one slow reply could stop all calls.
     */
    boolean isTooLate(Request request, long now) {
        long deadline = request.order().deadline();
        return deadline - now <= Math.max(0, Math.min(slowReply, (deadline - request.queuedAt()) / 2));
    }
}
