package dev.sluice.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import org.apache.avro.specific.SpecificRecordBase;

/**
 * Writes and reads any generated Avro record as the JSON that a person would write: on one line, with no wrappers
 * around unions, instants in ISO 8601 and bytes in Base64.
 *
 * <p>A string field with the property {@code "plainJson": "inline"} holds JSON text, and appears as that JSON, digit
 * for digit. One with {@code "plainJson": "stringOrNumber"} also reads a number, as its text.
 */
public final class PlainJson {
    private static final JsonFactory FACTORY =
            JsonSource.factory(JsonSource.MAX_WRAPPED_DEPTH).setRootValueSeparator(null);

    private static final int USUAL_REST = 512;

    private PlainJson() {}

    public static byte[] write(SpecificRecordBase record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        try (JsonGenerator out = generator(bytes)) {
            RecordCodec.of(record.getClass()).write(out, record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The same, where the value of one field has been written before, and is given as those bytes. */
    public static byte[] write(SpecificRecordBase record, String field, byte[] json) {
        RecordCodec codec = RecordCodec.of(record.getClass());
        int position = record.getSchema().getField(field).pos();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(json.length + USUAL_REST);
        try (JsonGenerator out = generator(bytes)) {
            out.writeStartObject();
            codec.writeFields(out, record, 0, position);
            out.writeFieldName(field);
            // Jackson takes no raw bytes, so they go past it.
            out.writeRawValue("");
            out.flush();
            bytes.write(json);
            codec.writeFields(
                    out, record, position + 1, record.getSchema().getFields().size());
            out.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A generator of UTF-8 that puts nothing between records. */
    public static JsonGenerator generator(OutputStream out) throws IOException {
        return FACTORY.createGenerator(out);
    }

    /** Writes the record's fields into an object that the caller has opened, and may add to. */
    public static void writeFields(JsonGenerator out, SpecificRecordBase record) throws IOException {
        RecordCodec.of(record.getClass()).writeFields(out, record);
    }

    /**
     * Ignores unknown fields, and gives absent and null ones their defaults.
     *
     * @throws MalformedJsonException if the bytes are anything but one such record in UTF-8
     */
    public static <T extends SpecificRecordBase> T read(byte[] json, Class<T> type) {
        return type.cast(JsonSource.readKnownKeys(json, RecordCodec.of(type)::read));
    }

    /** The same, for a record with another in a field: the inner one may be nested as deeply as one by itself. */
    public static <T extends SpecificRecordBase> T readOuter(byte[] json, Class<T> type) {
        return type.cast(JsonSource.readOuter(json, RecordCodec.of(type)::read));
    }

    /**
     * Reads what {@link #write} wrote only up to the first field of this name, at any depth. That field and all that
     * follow stay unset. No inline JSON may come before it.
     */
    public static <T extends SpecificRecordBase> T readHead(byte[] json, Class<T> type, String end) {
        return type.cast(JsonSource.readHead(json, end, RecordCodec.of(type)::read));
    }

    /** UTF-8 cannot hold half a pair. In JSON text it can only be inside a string, where an escape means the same. */
    public static String escapeLoneSurrogates(String json) {
        int first = 0;
        while (first < json.length()) {
            if (!Character.isSurrogate(json.charAt(first))) {
                first++;
            } else if (Character.isSupplementaryCodePoint(json.codePointAt(first))) {
                first += 2;
            } else {
                break;
            }
        }
        if (first == json.length()) {
            return json;
        }
        StringBuilder safe = new StringBuilder(json.length());
        json.codePoints().forEach(point -> {
            if (Character.getType(point) == Character.SURROGATE) {
                safe.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                safe.appendCodePoint(point);
            }
        });
        return safe.toString();
    }
}
