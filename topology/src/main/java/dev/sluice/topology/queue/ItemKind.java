package dev.sluice.topology.queue;

import dev.sluice.engine.verdict.Coded;

/** Why an item is in the queue. */
public enum ItemKind implements Coded {
    /** The answer was held. */
    REVIEW,
    /** The answer was delivered, and drawn as a sample. */
    AUDIT
}
