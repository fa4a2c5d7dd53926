package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.events.RawEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.EncoderFactory;

/** Writes input events as Avro in Confluent's wire format. */
public final class AvroEvents {
    private final GenericDatumWriter<RawEvent> writer = new GenericDatumWriter<>(RawEvent.getClassSchema());
    private final int id;

    /** Registers the schema for the topic, unless it is there. Throws a {@link RegistryException}. */
    public AvroEvents(SchemaRegistry registry, String topic) {
        RegistrySchema schema = RegistrySchema.avro(RawEvent.getClassSchema().toString());
        id = registry.lookUp(topic + "-value", schema)
                .map(SubjectVersion::id)
                .orElseGet(() -> registry.register(topic + "-value", schema));
    }

    /** Empty if a text has half a surrogate pair, which JSON can carry and Avro would replace. */
    public Optional<byte[]> write(RawEvent event) {
        if (!isUnicode(event)) {
            return Optional.empty();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(WireFormat.prefix(id));
        try {
            writer.write(event, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.of(bytes.toByteArray());
    }

    private static boolean isUnicode(Object value) {
        if (value instanceof IndexedRecord record) {
            return record.getSchema().getFields().stream().allMatch(field -> isUnicode(record.get(field.pos())));
        }
        return !(value instanceof String text) || UTF_8.newEncoder().canEncode(text);
    }
}
