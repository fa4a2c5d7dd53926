package dev.sluice.engine.event;

import dev.sluice.events.JsonSource;

/** The limits on an event. Past any of them it is a dead letter. */
public final class Limits {
    /** Room for 2 MB of output in any script, even from a producer that escapes all but ASCII, which can triple it. */
    public static final int MAX_EVENT_BYTES = 8 * 1024 * 1024;

    /** For the request id and each dimension, which become keys and labels. */
    public static final int MAX_NAME_CHARS = 1024;

    /** For the event's own JSON, as in {@code context}. The text of {@code output} is a string at any depth. */
    public static final int MAX_EVENT_DEPTH = JsonSource.MAX_DEPTH;

    /** For the tree of a provider's {@code response}, without its log probabilities and the arguments of tool calls. */
    static final int MAX_RESPONSE_VALUES = 250_000;

    private Limits() {}
}
