package dev.sluice.engine.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.PlainJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes an output in Avro's binary encoding, under its schema from {@link EventSchemas}. */
public final class EventWriter {
    private final Buffer buffer = new Buffer();
    private final Encoder out = EncoderFactory.get().directBinaryEncoder(buffer, null);

    private EventWriter() {}

    /**
     * The prefix, then the event.
     *
     * @param payload of a validated event, as a tree; it must pass the contract that the schema was made from
     */
    public static byte[] write(byte[] prefix, Schema schema, IndexedRecord event, @Nullable JsonNode payload) {
        try {
            return new EventWriter().event(prefix, schema, event, payload);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] event(byte[] prefix, Schema schema, IndexedRecord event, @Nullable JsonNode payload)
            throws IOException {
        buffer.write(prefix);
        ObjectNode remainder = null;
        List<Schema.Field> fields = schema.getFields();
        for (int i = 0; i < fields.size() - 1; i++) {
            Schema.Field field = fields.get(i);
            JsonNode left = payload != null && field.name().equals(EventSchemas.PAYLOAD)
                    ? new PayloadWriter(buffer, out).write(field, payload)
                    : value(field.schema(), field, event.get(i));
            remainder = Remainders.with(remainder, field.name(), left);
        }
        Schema.Field last = fields.get(fields.size() - 1);
        value(last.schema(), last, remainder == null ? null : JsonValues.write(remainder));
        return buffer.toByteArray();
    }

    /** Returns the value's remainder. Outside a payload, only text with half a surrogate pair has one. */
    private @Nullable JsonNode value(Schema type, Schema.Field field, @Nullable Object value) throws IOException {
        if (type.isUnion()) {
            out.writeIndex(value == null ? 0 : 1);
            return value == null ? null : value(type.getTypes().get(1), field, value);
        } else if (value == null) {
            throw new IllegalArgumentException("the record lacks " + field.name());
        }
        ObjectNode remainder = null;
        switch (type.getType()) {
            case STRING -> {
                String safe = PlainJson.escapeLoneSurrogates((String) value);
                out.writeString(safe);
                return safe.equals(value) || Marks.holdsJson(field) ? null : TextNode.valueOf((String) value);
            }
            case RECORD -> {
                for (Schema.Field member : type.getFields()) {
                    JsonNode left = value(member.schema(), member, ((IndexedRecord) value).get(member.pos()));
                    remainder = Remainders.with(remainder, member.name(), left);
                }
            }
            case ARRAY -> {
                List<?> items = (List<?>) value;
                out.writeArrayStart();
                out.setItemCount(items.size());
                for (int i = 0; i < items.size(); i++) {
                    remainder = Remainders.with(remainder, i, value(type.getElementType(), field, items.get(i)));
                }
                out.writeArrayEnd();
            }
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case INT, LONG ->
                out.writeLong(value instanceof Instant time ? time.toEpochMilli() : ((Number) value).longValue());
            case DOUBLE -> out.writeDouble((Double) value);
            default -> throw new IllegalArgumentException(field.name() + ": no output has a " + type.getType());
        }
        return remainder;
    }
}
