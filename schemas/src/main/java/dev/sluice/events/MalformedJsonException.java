package dev.sluice.events;

/** Bytes that are not the record they should be. The message names the cause and quotes no value. */
public final class MalformedJsonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedJsonException(String message) {
        super(message, null, false, false);
    }
}
