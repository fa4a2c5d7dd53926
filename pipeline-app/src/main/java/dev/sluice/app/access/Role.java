package dev.sluice.app.access;

import java.util.Locale;

/** Each role may do what the ones before it may. */
public enum Role {
    /** For a scraper, which has no business with payloads. */
    MONITOR,
    VIEWER,
    REVIEWER,
    OPERATOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
