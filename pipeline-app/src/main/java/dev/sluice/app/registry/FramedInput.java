package dev.sluice.app.registry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.app.registry.WireFormat.Frame;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Limits;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.topology.config.InputDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads what producers write: plain JSON, and Avro or JSON in Confluent's wire format. */
public final class FramedInput implements InputDecoder, AutoCloseable {

    private final @Nullable Lookups lookups;
    private final Duration maxWait;

    /** When records began to wait, to the second. The first of each line is decoded again and again while it waits. */
    private final Cache<Long, Boolean> waits =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(3)).build();

    /** The registry stays the caller's to close. */
    public FramedInput(Optional<SchemaRegistry> registry, Duration maxWait) {
        this.maxWait = maxWait;
        lookups = registry.map(Lookups::new).orElse(null);
    }

    @Override
    public Decoded decode(byte[] value, Headers headers, Schema event, long since) {
        return decode(value, headers, event, since, false);
    }

    private Decoded decode(byte[] value, Headers headers, Schema event, long since, boolean mayWait) {
        try {
            if (lookups == null && startsAsJson(value)) {
                return new Json(value, null);
            }
            Frame frame = WireFormat.read(value, headers);
            if (frame == null) {
                return new Json(value, null);
            }
            if (lookups == null) {
                return new Refused(
                        Cause.NO_REGISTRY,
                        "the record is in Confluent's wire format, with the schema " + frame.id()
                                + ", and no registry is set: set SLUICE_SCHEMA_REGISTRY_URL");
            }
            if (value.length > Limits.MAX_EVENT_BYTES) {
                return new Refused(
                        Cause.TOO_LARGE, "the event is over the limit of " + Limits.MAX_EVENT_BYTES + " bytes");
            }
            Writer writer = lookups.known(frame.id());
            if (writer == null && mayWait && !lookups.isMissing(frame.id(), since)) {
                writer = lookups.fetch(frame.id());
            }
            if (writer != null) {
                return read(value, frame, writer, event);
            }
            if (mayWait || lookups.isMissing(frame.id(), since)) {
                return new Refused(Cause.UNKNOWN_SCHEMA, "the registry has no schema with the " + frame.id());
            }
            lookups.want(frame.id());
            if (lookups.hasFailedSince(since + maxWait.toMillis())) {
                return new Refused(
                        Cause.REGISTRY_UNAVAILABLE,
                        "the registry did not give the schema with the " + frame.id()
                                + " within schema_registry.max_wait");
            }
            waits.put(Duration.ofMillis(since).toSeconds(), true);
            return new Pending(frame.id().toString());
        } catch (MalformedJsonException e) {
            // An application that copies the headers of the record it answers may have copied a schema's id.
            return startsAsJson(value)
                    ? new Json(value, null)
                    : new Refused(Cause.NOT_AN_EVENT, String.valueOf(e.getMessage()));
        } catch (AvroAsJson.TooLargeException e) {
            return new Refused(Cause.TOO_LARGE, String.valueOf(e.getMessage()));
        }
    }

    /**
     * For a command, which may wait. Never gives {@link Pending}.
     *
     * @throws RegistryException if the registry does not answer
     */
    public Decoded decodeNow(byte[] value, Headers headers, Schema event) {
        return decode(value, headers, event, 0, true);
    }

    /** Of the records that wait for a schema now; zero if none does. */
    public Duration longestWait() {
        return waits.asMap().keySet().stream()
                .min(Long::compare)
                .map(since -> Duration.between(Instant.ofEpochSecond(since), Instant.now()))
                .orElse(Duration.ZERO);
    }

    private static Decoded read(byte[] value, Frame frame, Writer writer, Schema event)
            throws AvroAsJson.TooLargeException {
        if (writer instanceof Writer.Unreadable unreadable) {
            throw new MalformedJsonException("the schema with the " + frame.id() + " " + unreadable.reason());
        }
        byte[] json = writer instanceof Writer.Avro avro
                ? AvroAsJson.convert(value, frame.start(), avro.schema(), event)
                : Arrays.copyOfRange(value, frame.start(), value.length);
        return new Json(json, frame.id().toString());
    }

    private static boolean startsAsJson(byte[] value) {
        return value.length > 0 && value[0] == '{';
    }

    @Override
    public void close() {
        if (lookups != null) {
            lookups.close();
        }
    }
}
