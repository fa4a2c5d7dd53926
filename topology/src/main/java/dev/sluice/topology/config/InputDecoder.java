package dev.sluice.topology.config;

import dev.sluice.engine.event.Cause;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Turns what a producer wrote into plain JSON. Called on stream threads, so it must not wait for anything. */
public interface InputDecoder {
    InputDecoder PLAIN_JSON = (value, headers, event, since) -> new Json(value, null);

    /**
     * Never throws for bad input.
     *
     * @param event the schema of the event that is expected
     * @param since when the record began to wait: only later word that its schema is unknown may refuse it
     */
    Decoded decode(byte[] value, Headers headers, Schema event, long since);

    sealed interface Decoded {}

    /** The schema is a short name for the one that the record was written with, or null if it named none. */
    @SuppressWarnings("ArrayRecordComponent") // Handed on, never compared.
    record Json(byte @Nullable [] json, @Nullable String schema) implements Decoded {}

    /** The schema of that name is being looked up. Asking again keeps the look-up alive. */
    record Pending(String schema) implements Decoded {}

    record Refused(Cause cause, String message) implements Decoded {}
}
