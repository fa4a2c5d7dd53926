package dev.sluice.topology.queue;

import dev.sluice.engine.verdict.Coded;

/** Where an item stands. Every status but the first is final. */
public enum ItemStatus implements Coded {
    PENDING,
    APPROVED,
    REJECTED,
    SENT_BACK,
    /** A replay delivered it. */
    REPLAYED,
    /** A resend of the same answer was delivered. */
    SUPERSEDED,
    RIGHT,
    WRONG
}
