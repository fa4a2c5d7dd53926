package dev.sluice.app.client;

import java.util.Locale;

/** The kinds of topic that can be followed. */
public enum Feed {
    VALIDATED,
    REVIEW,
    DEAD_LETTER,
    REJECTED,
    METRICS,
    ALERTS;

    /** As in topic names and on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
