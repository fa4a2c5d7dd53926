package dev.sluice.app.avro;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.SchemaId;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.registry.WireFormat;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.avro.EventReader;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads the records of Sluice's outputs, in JSON or in Avro, whatever this deployment writes today. Thread-safe. */
public final class OutputDecoder implements AutoCloseable {
    private static final int CACHED_SCHEMAS = 2_000;

    private final Optional<SchemaRegistry> registry;

    private final Cache<SchemaId, EventReader> readers =
            Caffeine.newBuilder().maximumSize(CACHED_SCHEMAS).build();

    OutputDecoder(Optional<SchemaRegistry> registry) {
        this.registry = registry;
    }

    public static OutputDecoder of(Settings settings) {
        return new OutputDecoder(SchemaRegistry.from(settings));
    }

    /**
     * The record's plain JSON. The first record of a schema may wait for the registry.
     *
     * @throws MalformedJsonException if the record is no output of Sluice's, or is Avro and no registry is set
     * @throws RegistryException if the registry cannot say now, which tells nothing about the record
     */
    public byte[] json(ConsumerRecord<byte[], byte[]> record) {
        byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
        WireFormat.Frame frame = WireFormat.read(value, record.headers());
        return frame == null ? value : readers.get(frame.id(), this::reader).json(value, frame.start());
    }

    /** Fails as {@link #json} does. */
    public <T extends SpecificRecordBase> T read(ConsumerRecord<byte[], byte[]> record, Class<T> type) {
        return PlainJson.read(json(record), type);
    }

    private EventReader reader(SchemaId id) {
        RegistrySchema schema = registry.orElseThrow(
                        () -> new MalformedJsonException("it is Avro: set SLUICE_SCHEMA_REGISTRY_URL to read it"))
                .find(id)
                .orElseThrow(() -> new MalformedJsonException("the schema registry does not know its schema, " + id));
        return new EventReader(schema.text());
    }

    @Override
    public void close() {
        registry.ifPresent(SchemaRegistry::close);
    }
}
