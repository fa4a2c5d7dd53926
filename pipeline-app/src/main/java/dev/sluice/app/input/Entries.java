package dev.sluice.app.input;

import java.util.function.Consumer;

/** Records that come one after another. */
public interface Entries {
    /**
     * Hands every record to the sink, bad ones too.
     *
     * @param beforeWaiting runs when no more input is at hand, which is the time to pass on what has been gathered
     */
    void read(Consumer<Entry> sink, Runnable beforeWaiting);
}
