package dev.sluice.app.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.app.avro.Subjects.Output;
import dev.sluice.app.registry.WireFormat;
import dev.sluice.engine.avro.EventWriter;
import dev.sluice.engine.contract.Contract;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.OutputEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** Writes outputs in Confluent's wire format, under ids that it was given beforehand. */
final class AvroEncoder implements OutputEncoder {
    private record Registered(Schema schema, int id) {
        byte[] write(SpecificRecordBase record, @Nullable JsonNode payload) {
            return EventWriter.write(WireFormat.prefix(id), schema, record, payload);
        }
    }

    private final Map<String, Registered> byTopic = new ConcurrentHashMap<>();

    /** By identity, so that a record which is in flight during a reload keeps the schema of the contract it passed. */
    private final Cache<Contract, Registered> byContract =
            Caffeine.newBuilder().weakKeys().build();

    void add(Output output, int id) {
        byTopic.put(output.topic(), new Registered(output.schema(), id));
    }

    void add(Contract contract, Output output, int id) {
        byContract.put(contract, new Registered(output.schema(), id));
    }

    boolean has(Contract contract) {
        return byContract.getIfPresent(contract) != null;
    }

    @Override
    public byte[] encode(String topic, SpecificRecordBase record) {
        return Objects.requireNonNull(byTopic.get(topic), topic).write(record, null);
    }

    @Override
    public byte[] encode(String topic, Contract contract, ValidatedEvent record, JsonNode payload) {
        return Objects.requireNonNull(byContract.getIfPresent(contract)).write(record, payload);
    }
}
