package dev.sluice.app.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.app.registry.RegistrySchema.Reference;
import dev.sluice.app.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SchemaRegistryIT {
    private static final String NOTE = """
            {"type":"record","name":"Note","fields":[{"name":"text","type":"string"}]}""";

    @AutoClose
    private TestRegistry server;

    @AutoClose
    private SchemaRegistry registry;

    @BeforeEach
    void connect() throws Exception {
        server = new TestRegistry();
        registry = SchemaRegistry.from(
                        Settings.load(null, Map.of("SLUICE_SCHEMA_REGISTRY_URL", server.url()), Map.of()))
                .orElseThrow();
    }

    @Test
    void registersAndFindsASchemaWithItsReferences() {
        registry.register("client.money", RegistrySchema.json("{\"properties\":{}}", List.of()));
        RegistrySchema order = RegistrySchema.json(
                "{\"properties\":{\"total\":{\"$ref\":\"money.json\"}}}",
                List.of(new Reference("money.json", "client.money", 1)));
        int id = registry.register("client.an order", order);

        SubjectVersion first = new SubjectVersion("client.an order", 1, id, order);
        assertThat(registry.find(new SchemaId.Numeric(id))).contains(order);
        assertThat(registry.latest("client.an order")).contains(first);
        assertThat(registry.version("client.an order", 1)).contains(first);
        assertThat(registry.lookUp("client.an order", order)).contains(first);
        assertThat(registry.subjects("client.")).containsExactly("client.an order", "client.money");
    }

    @Test
    void tellsWhatIsNotThereFromAnOutage() {
        SchemaId known = new SchemaId.Numeric(registry.register("notes", RegistrySchema.avro(NOTE)));
        assertThat(registry.find(known)).contains(RegistrySchema.avro(NOTE));
        assertThat(registry.find(new SchemaId.Numeric(900_000))).isEmpty();
        assertThat(registry.find(new SchemaId.Guid(new UUID(1, 2)))).isEmpty();
        assertThat(registry.latest("no-notes")).isEmpty();
        assertThat(registry.version("notes", 9)).isEmpty();
        assertThat(registry.lookUp("notes", RegistrySchema.avro("\"string\""))).isEmpty();

        server.stop();
        assertThat(registry.find(known)).isPresent();
        assertThatExceptionOfType(RegistryException.class)
                .isThrownBy(() -> registry.find(new SchemaId.Numeric(900_000)))
                .matches(e -> e.kind() == RegistryException.Kind.OUTAGE);
    }

    @Test
    void sharesTheWireFormatWithConfluentsClient() throws Exception {
        byte[] theirs = server.confluent()
                .serialize("peer", RegistrySchema.AVRO, NOTE, "{\"text\":\"é\"}")
                .get(0);
        int id = registry.latest("peer-value").orElseThrow().id();

        assertThat(theirs).startsWith(WireFormat.prefix(id));
        assertThat(WireFormat.read(theirs, new RecordHeaders()))
                .isEqualTo(new WireFormat.Frame(new SchemaId.Numeric(id), 5));
        assertThat(server.confluent().deserialize("peer", List.of(theirs)))
                .singleElement()
                .hasToString("{\"text\":\"é\"}");
    }
}
