package dev.sluice.app.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.RegistryException.Kind;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.SchemaId;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.registry.SubjectVersion;
import dev.sluice.app.registry.WireFormat;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.read.Reader;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Topics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroOutputsTest {
    private static final Topics TOPICS = new Topics("s");
    private static final ContractId NOTE = new ContractId("note", "v1");
    private static final ContractId MEMO = new ContractId("memo", "v1");

    @TempDir
    Path folder;

    private final Rationed registry = new Rationed();
    private final AtomicReference<Contracts> loaded = new AtomicReference<>(contracts(contract(NOTE, "integer")));

    private static Contract contract(ContractId id, String type) {
        return Contract.of(id, "{\"type\": \"object\", \"properties\": {\"n\": {\"type\": \"" + type + "\"}}}");
    }

    private static Contracts contracts(Contract... contracts) {
        return Contracts.of(List.of(contracts));
    }

    private AvroOutputs outputs(boolean mayRegister) {
        return new AvroOutputs(new SchemaIds(registry, mayRegister, folder.resolve("ids")), TOPICS, loaded::get);
    }

    private AvroOutputs started() throws InterruptedException {
        AvroOutputs outputs = outputs(true);
        outputs.awaitAll();
        return outputs;
    }

    private static byte[] encode(AvroOutputs outputs, Contract contract, String payload) {
        String event = """
                {"request_id": "r", "schema": {"name": "note", "version": "v1"}, "route": "clean", "payload": %s}""";
        ValidatedEvent record = PlainJson.read(event.formatted(payload).getBytes(UTF_8), ValidatedEvent.class);
        return outputs.encoder()
                .encode("t", contract, record, Reader.readWhole(payload, false).value());
    }

    private String payloadOf(byte[] value) {
        return new OutputDecoder(Optional.of(registry))
                .read(new ConsumerRecord<>("t", 0, 0, null, value), ValidatedEvent.class)
                .getPayload();
    }

    @Test
    void aRecordInFlightKeepsTheSchemaOfTheContractThatItPassed() throws InterruptedException {
        AvroOutputs outputs = started();
        Contract before = outputs.get().find(NOTE);
        loaded.set(contracts(contract(NOTE, "string")));
        outputs.round();

        byte[] early = encode(outputs, before, "{\"n\":1}");
        byte[] late = encode(outputs, outputs.get().find(NOTE), "{\"n\":\"one\"}");
        assertThat(Arrays.copyOf(early, 5)).isNotEqualTo(Arrays.copyOf(late, 5));
        assertThat(List.of(payloadOf(early), payloadOf(late))).containsExactly("{\"n\":1}", "{\"n\":\"one\"}");
    }

    @Test
    void aRefusedEditLeavesTheLastVersionInForceAndOthersComeIn() throws InterruptedException {
        AvroOutputs outputs = started();
        Contract before = outputs.get().find(NOTE);
        registry.frozen = "s.validated.note.v1-value";
        loaded.set(contracts(contract(NOTE, "string"), contract(MEMO, "string")));
        outputs.round();

        assertThat(outputs.get().all()).containsExactly(before, loaded.get().find(MEMO));
        assertThat(outputs.faults()).singleElement().asString().contains(registry.frozen, "a new version");
        assertThatThrownBy(this::started).isInstanceOf(CommandFailure.class).hasMessageContaining(registry.frozen);
    }

    @Test
    void aStartDuringAnOutageUsesTheIdsOnDiskAndANewContractWaits() throws InterruptedException {
        byte[] before = encode(started(), loaded.get().find(NOTE), "{}");
        registry.calls = 0;
        AvroOutputs outputs = started();
        assertThat(encode(outputs, outputs.get().find(NOTE), "{}")).isEqualTo(before);

        loaded.set(contracts(contract(NOTE, "integer"), contract(MEMO, "string")));
        assertThat(outputs.holdsBackContracts()).isTrue();
        outputs.round();
        assertThat(outputs.get().all()).containsExactly(loaded.get().find(NOTE));
        assertThat(outputs.holdsBackContracts()).isTrue();

        registry.calls = 2;
        outputs.round();
        registry.calls = 100;
        outputs.round();
        assertThat(outputs.get().all()).hasSize(2);
        assertThat(outputs.faults()).isEmpty();
        assertThat(outputs.holdsBackContracts()).isFalse();
    }

    @Test
    void manyContractsComeInUnderARateLimitWithEachRegisteredOnce() throws InterruptedException {
        AvroOutputs outputs = started();
        loaded.set(Contracts.of(IntStream.range(0, 200)
                .mapToObj(i -> contract(new ContractId("c" + i, "v1"), "string"))
                .toList()));
        for (int round = 1; round <= 8; round++) {
            registry.calls = 50;
            outputs.round();
            assertThat(outputs.get().all()).hasSize(25 * round);
        }
    }

    @Test
    void whereItMayNotRegisterItOnlyLooksUp() throws InterruptedException {
        assertThatThrownBy(outputs(false)::awaitAll).hasMessageContainingAll("s.review-value", "sluice contract push");
        assertThat(registry.held).isEmpty();

        started();
        AvroOutputs outputs = outputs(false);
        outputs.awaitAll();
        assertThat(outputs.get().all()).hasSize(1);
    }

    @Test
    void theDecoderTellsStrayRecordsFromAnOutage() throws InterruptedException {
        byte[] value = encode(started(), loaded.get().find(NOTE), "{}");

        assertThatThrownBy(() -> payloadOf(WireFormat.prefix(99))).isInstanceOf(MalformedJsonException.class);
        assertThatThrownBy(() -> new OutputDecoder(Optional.empty()).json(new ConsumerRecord<>("t", 0, 0, null, value)))
                .hasMessageContaining("SLUICE_SCHEMA_REGISTRY_URL");
        registry.calls = 0;
        assertThatThrownBy(() -> payloadOf(value)).isInstanceOf(RegistryException.class);
    }

    /** A registry that answers only so many more calls, and takes no new version of one subject. */
    private static final class Rationed implements SchemaRegistry {
        final List<SubjectVersion> held = new ArrayList<>();
        int calls = Integer.MAX_VALUE;
        String frozen = "";

        private Stream<SubjectVersion> call() {
            if (calls-- <= 0) {
                throw new RegistryException(Kind.OUTAGE, "answered 429");
            }
            return held.stream();
        }

        @Override
        public int register(String subject, RegistrySchema schema) {
            int id = (int) call().count();
            if (subject.equals(frozen)) {
                throw new RegistryException(Kind.INCOMPATIBLE, "answered 409");
            }
            held.add(new SubjectVersion(subject, 1, id, schema));
            return id;
        }

        @Override
        public Optional<SubjectVersion> lookUp(String subject, RegistrySchema schema) {
            return call().filter(each ->
                            each.subject().equals(subject) && each.schema().equals(schema))
                    .findAny();
        }

        @Override
        public Optional<RegistrySchema> find(SchemaId id) {
            return call().filter(each -> id.equals(new SchemaId.Numeric(each.id())))
                    .map(SubjectVersion::schema)
                    .findAny();
        }

        @Override
        public Optional<SubjectVersion> version(String subject, int version) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<SubjectVersion> latest(String subject) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<String> subjects(String prefix) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {}
    }
}
