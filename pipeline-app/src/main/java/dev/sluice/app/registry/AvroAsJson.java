package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sluice.engine.event.Limits;
import dev.sluice.events.JsonSource;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes Avro data as the JSON that its producer would have sent, so that one reader judges both. Avro's own schema
 * resolution would refuse a record for its name, or a {@code context} that is a map. No length in the data is trusted.
 */
final class AvroAsJson {
    /** A list of nulls takes no bytes, so its length alone could fill the memory. Real data never grows this much. */
    private static final int MAX_GROWTH = 256;

    private static final int LEAST_LIMIT = 64 * 1024;
    private static final int MAX_DECIMAL_BYTES = 512;

    /** The JSON would be over {@link #limit} bytes. */
    static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1;

        TooLargeException(long limit) {
            super("as JSON the event would be over the limit of " + limit + " bytes");
        }
    }

    private final byte[] data;
    private final BinaryDecoder in;
    private final ByteArrayOutputStream json;
    private final JsonGenerator out;
    private final long limit;

    private AvroAsJson(byte[] data, int start) throws IOException {
        this.data = data;
        in = DecoderFactory.get().binaryDecoder(data, start, data.length - start, null);
        json = new ByteArrayOutputStream(0);
        out = PlainJson.generator(json);
        limit = Math.min(Limits.MAX_EVENT_BYTES, LEAST_LIMIT + (long) MAX_GROWTH * data.length);
    }

    /** Throws a {@link MalformedJsonException} unless the data from the start on is one value of the writer's schema. */
    static byte[] convert(byte[] data, int start, Schema writer, Schema event) throws TooLargeException {
        try {
            AvroAsJson conversion = new AvroAsJson(data, start);
            conversion.value(writer, event, null);
            conversion.out.close();
            if (!conversion.in.isEnd()) {
                throw new MalformedJsonException("more bytes follow the Avro value");
            }
            return conversion.json.toByteArray();
        } catch (TooLargeException e) {
            throw e;
        } catch (EOFException e) {
            throw new MalformedJsonException("the Avro value ends before it is complete");
        } catch (StreamConstraintsException e) {
            throw new MalformedJsonException("the value is nested deeper than " + Limits.MAX_EVENT_DEPTH + " levels");
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            throw new MalformedJsonException("the bytes are not Avro of the schema that they name");
        }
    }

    /** A field of the event, and the writer's field of the same name. */
    private record Match(Schema.Field ours, Schema.Field theirs) {}

    private void value(Schema type, @Nullable Schema expected, @Nullable Match match) throws IOException {
        if (json.size() > limit) {
            throw new TooLargeException(limit);
        }
        switch (type.getType()) {
            case RECORD -> record(type, expected);
            case UNION -> value(pick(type.getTypes()), expected, match);
            case ARRAY -> list(type.getElementType());
            case MAP -> map(type.getValueType());
            case ENUM -> out.writeString(pick(type.getEnumSymbols()));
            case STRING -> text(take(in.readLong()), match);
            case BYTES -> bytes(take(in.readLong()), type, match);
            case FIXED -> bytes(take(type.getFixedSize()), type, match);
            case INT -> out.writeNumber(in.readInt());
            case LONG -> out.writeNumber(in.readLong());
            case FLOAT -> out.writeNumber(in.readFloat());
            case DOUBLE -> out.writeNumber(in.readDouble());
            case BOOLEAN -> out.writeBoolean(in.readBoolean());
            case NULL -> out.writeNull();
        }
    }

    private void record(Schema type, @Nullable Schema expected) throws IOException {
        boolean known = expected != null && expected.getType() == Schema.Type.RECORD;
        out.writeStartObject();
        for (Schema.Field field : type.getFields()) {
            Schema.Field ours = known && expected != null ? expected.getField(field.name()) : null;
            out.writeFieldName(field.name());
            value(field.schema(), ours == null ? null : ours.schema(), ours == null ? null : new Match(ours, field));
        }
        out.writeEndObject();
    }

    private void list(Schema items) throws IOException {
        out.writeStartArray();
        for (long count = in.readArrayStart(); count > 0; count = count > 1 ? count - 1 : in.arrayNext()) {
            value(items, null, null);
        }
        out.writeEndArray();
    }

    private void map(Schema values) throws IOException {
        out.writeStartObject();
        for (long count = in.readMapStart(); count > 0; count = count > 1 ? count - 1 : in.mapNext()) {
            out.writeFieldName(UTF_8.newDecoder().decode(take(in.readLong())).toString());
            value(values, null, null);
        }
        out.writeEndObject();
    }

    private void bytes(ByteBuffer bytes, Schema type, @Nullable Match match) throws IOException {
        if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            if (!bytes.hasRemaining() || bytes.remaining() > MAX_DECIMAL_BYTES) {
                throw new MalformedJsonException("a decimal must have from 1 to " + MAX_DECIMAL_BYTES + " bytes");
            }
            out.writeNumber(
                    new BigDecimal(new BigInteger(data, bytes.position(), bytes.remaining()), decimal.getScale()));
        } else if (match != null) {
            text(bytes, match);
        } else {
            out.writeBinary(data, bytes.position(), bytes.remaining());
        }
    }

    /** Where the event takes any JSON, a string may be JSON text: if its schema says so, or as an object or a list. */
    private void text(ByteBuffer utf8, @Nullable Match match) throws IOException {
        if (match != null && isInline(match.ours())) {
            String text = UTF_8.newDecoder().decode(utf8.duplicate()).toString().stripLeading();
            if (isInline(match.theirs()) || text.startsWith("{") || text.startsWith("[")) {
                try {
                    out.writeRawValue(JsonSource.read(text, JsonSource::rawValue));
                    return;
                } catch (MalformedJsonException notJson) {
                    // Then it is the string that it seems to be.
                }
            }
        }
        // The reader of the JSON checks the encoding.
        out.writeUTF8String(data, utf8.position(), utf8.remaining());
    }

    private static boolean isInline(Schema.Field field) {
        return "inline".equals(field.getProp("plainJson"));
    }

    private ByteBuffer take(long length) throws IOException {
        int left = in.inputStream().available();
        if (length < 0 || length > left) {
            throw new EOFException();
        }
        in.skipFixed((int) length);
        return ByteBuffer.wrap(data, data.length - left, (int) length);
    }

    private <T> T pick(List<T> choices) throws IOException {
        int index = in.readInt();
        if (index < 0 || index >= choices.size()) {
            throw new IOException("no such choice");
        }
        return choices.get(index);
    }
}
