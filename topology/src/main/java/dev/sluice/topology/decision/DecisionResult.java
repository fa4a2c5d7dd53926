package dev.sluice.topology.decision;

import dev.sluice.engine.verdict.Coded;
import dev.sluice.events.VerdictEvent;
import java.util.Locale;

/** What came of a decision. */
public enum DecisionResult implements Coded {
    WON,
    /** The decision is malformed, or what it would deliver fails the contract. */
    INVALID,
    /** The item is closed, or claimed by another. */
    CONFLICT,
    NOT_FOUND;

    public static DecisionResult of(VerdictEvent verdict) {
        return valueOf(verdict.getResult().toUpperCase(Locale.ROOT));
    }
}
