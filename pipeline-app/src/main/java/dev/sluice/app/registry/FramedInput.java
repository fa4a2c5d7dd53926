package dev.sluice.app.registry;

import dev.sluice.app.registry.WireFormat.Frame;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Limits;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.topology.InputDecoder;
import java.util.Arrays;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads what producers write: plain JSON, and Avro or JSON in Confluent's wire format. */
public final class FramedInput implements InputDecoder, AutoCloseable {
    private final @Nullable Lookups lookups;

    /** The registry stays the caller's to close. */
    public FramedInput(Optional<SchemaRegistry> registry) {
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
