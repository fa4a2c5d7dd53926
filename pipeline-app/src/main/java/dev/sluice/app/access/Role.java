package dev.sluice.app.access;

import dev.sluice.engine.verdict.Coded;

/** Each role may do what the ones before it may. */
public enum Role implements Coded {
    /** For a scraper, which has no business with payloads. */
    MONITOR,
    VIEWER,
    REVIEWER,
    OPERATOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
