package dev.sluice.engine.avro;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ValidatedEvent;
import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Turns an output in Avro back into its plain JSON, given only the schema that it was written with. Thread-safe. */
public final class EventReader {
    private static final JsonNode NONE = MissingNode.getInstance();
    private static final String OWN_NAMESPACE = ValidatedEvent.class.getPackageName();

    private final Schema schema;
    private final GenericDatumReader<GenericRecord> reader;

    /** Throws {@link MalformedJsonException} if the schema is not one of {@link EventSchemas}. */
    public EventReader(String writerSchema) {
        try {
            schema = new Schema.Parser().parse(writerSchema);
        } catch (AvroRuntimeException e) {
            throw new MalformedJsonException("its schema is not an Avro schema");
        }
        if (schema.getType() != Schema.Type.RECORD || schema.getField(Marks.REMAINDER) == null) {
            throw new MalformedJsonException("its schema is not that of an output");
        }
        reader = new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(false)) {
            @Override
            protected Object newMap(Object old, int size) {
                return new LinkedHashMap<>();
            }
        };
    }

    /** Throws {@link MalformedJsonException} if the bytes from the offset on are not one record of the schema. */
    public byte[] json(byte[] avro, int offset) {
        Buffer json = new Buffer();
        try (JsonGenerator out = PlainJson.generator(json)) {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(avro, offset, avro.length - offset, null);
            GenericRecord event = reader.read(null, in);
            if (!in.isEnd()) {
                throw new EOFException();
            }
            Object left = event.get(Marks.REMAINDER);
            JsonNode remainder = left == null ? NONE : Remainders.parse(left.toString());
            out.writeStartObject();
            for (Schema.Field field : schema.getFields()) {
                if (!field.name().equals(Marks.REMAINDER)) {
                    boolean typedPayload = field.name().equals(EventSchemas.PAYLOAD)
                            && !schema.getNamespace().equals(OWN_NAMESPACE);
                    out.writeFieldName(field.name());
                    new Printer(out, typedPayload)
                            .value(field.schema(), field, event.get(field.pos()), remainder.path(field.name()));
                }
            }
            out.writeEndObject();
        } catch (IOException | RuntimeException e) {
            // Avro tells of bad bytes by many kinds of exception.
            throw new MalformedJsonException("it does not match its Avro schema");
        }
        return json.toByteArray();
    }

    private record Printer(JsonGenerator out, boolean inPayload) {
        void value(Schema type, Schema.Field field, @Nullable Object value, JsonNode remainder) throws IOException {
            if (value != null && type.isUnion()) {
                value(type.getTypes().get(1), field, value, remainder);
            } else if (value instanceof GenericRecord record) {
                record(record, remainder);
            } else if (value instanceof List<?> items) {
                out.writeStartArray();
                for (int i = 0; i < items.size(); i++) {
                    value(type.getElementType(), field, items.get(i), remainder.path(Integer.toString(i)));
                }
                out.writeEndArray();
            } else if (value instanceof Map<?, ?> members) {
                out.writeStartObject();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    String key = member.getKey().toString();
                    out.writeFieldName(key);
                    value(type.getValueType(), field, member.getValue(), remainder.path(key));
                }
                out.writeEndObject();
            } else if (!remainder.isMissingNode()) {
                out.writeRawValue(JsonValues.write(remainder));
            } else {
                scalar(type, field, value);
            }
        }

        private void record(GenericRecord record, JsonNode remainder) throws IOException {
            Map<String, JsonNode> undeclared = new LinkedHashMap<>();
            remainder.properties().forEach(member -> undeclared.put(member.getKey(), member.getValue()));
            out.writeStartObject();
            for (Schema.Field field : record.getSchema().getFields()) {
                String key = Marks.key(field);
                Object value = record.get(field.pos());
                if (undeclared.remove(key) != null || value != null || !inPayload || Marks.isRequired(field)) {
                    out.writeFieldName(key);
                    value(field.schema(), field, value, remainder.path(key));
                }
            }
            for (Map.Entry<String, JsonNode> member : undeclared.entrySet()) {
                out.writeFieldName(member.getKey());
                out.writeRawValue(JsonValues.write(member.getValue()));
            }
            out.writeEndObject();
        }

        private void scalar(Schema type, Schema.Field field, @Nullable Object value) throws IOException {
            if (value == null) {
                out.writeNull();
            } else if (value instanceof Double number) {
                out.writeNumber(inPayload ? Doubles.text(number) : number.toString());
            } else if (value instanceof Long millis && type.getLogicalType() != null) {
                out.writeString(Instant.ofEpochMilli(millis).toString());
            } else if (value instanceof Number || value instanceof Boolean || Marks.holdsJson(field)) {
                out.writeRawValue(value.toString());
            } else {
                out.writeString(value.toString());
            }
        }
    }
}
