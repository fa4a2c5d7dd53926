package dev.sluice.app.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.TestRegistry;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractDirectory;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegistryContractsIT {
    private final String prefix = UUID.randomUUID().toString();
    private final Map<String, byte[]> files = new HashMap<>();

    @AutoClose
    private TestRegistry registry;

    @BeforeEach
    void connect() throws IOException {
        registry = new TestRegistry();
    }

    @Test
    void theExamplesComeBackWithTheirPoliciesAndASecondPushChangesNothing() throws IOException {
        SchemaSources folder = new ContractDirectory(Path.of("../schemas/contracts"));
        assertThat(push(folder)).allMatch(line -> line.endsWith("registered as version 1"));
        assertThat(push(folder)).isNotEmpty().allMatch(line -> line.contains("unchanged"));

        SchemaSources stored = read();
        assertThat(stored.paths()).isEqualTo(folder.paths());
        ObjectMapper json = new ObjectMapper();
        for (String path : folder.paths()) {
            if (path.endsWith(".json")) {
                assertThat(json.readTree(stored.read(path))).isEqualTo(json.readTree(folder.read(path)));
            } else {
                assertThat(stored.text(path)).isEqualTo(folder.text(path));
            }
        }
    }

    @Test
    void eachContractKeepsTheVersionThatItRefersTo() throws IOException {
        String order = "{\"$id\": \"https://example.com/o\", \"items\": {\"$ref\": \"../shared/money.json#/$defs/m\"}}";
        put("shared/money.json", "{\"$defs\": {\"m\": {\"$ref\": \"limit.json\"}}}");
        put("shared/limit.json", "{\"maximum\": 1.10}");
        put("order/v1.schema.json", order);
        put("order/1.5.schema.json", order);
        push(SchemaSources.of(files));
        files.remove("order/v1.schema.json");
        put("shared/limit.json", "{\"maximum\": 9}");
        push(SchemaSources.of(files));

        Contracts contracts = Contracts.load(read());
        assertThat(List.of(accepts(contracts, "v1", "[1]"), accepts(contracts, "v1", "[5]")))
                .containsExactly(true, false);
        assertThat(List.of(accepts(contracts, "v1.5", "[5]"), accepts(contracts, "v1.5", "[10]")))
                .containsExactly(true, false);
    }

    @Test
    void aPolicyCanGoBackAndGoAway() {
        put("order/v1.schema.json", "{}");
        for (double share : List.of(0.1, 0.2, 0.1, 0.2, 0.0)) {
            put("order/v1.yaml", "audit_sample: " + share);
            if (share == 0) {
                files.remove("order/v1.yaml");
            }
            push(SchemaSources.of(files));
            assertThat(find(Contracts.load(read()), "v1").policy().auditSample())
                    .isEqualTo(share);
        }
    }

    @Test
    void aBrokenSubjectLeavesTheLastGoodContractAndTheOthersLoad() throws IOException {
        register("contracts.order.v1", "{\"properties\": {}, \"type\": \"array\"}");
        Contracts first = Contracts.load(read());
        register("contracts.order.v1", "{\"properties\": {\"a\": {\"$ref\": \"gone.json\"}}}");
        register("contracts.order.v2", "{\"properties\": {}}");
        register("contracts.order.v3", "{\"properties\": {}}");
        register("policies.order.v3", "{\"properties\": {}}");

        Contracts.Revision revision = first.revise(read());
        assertThat(revision.faults()).hasSize(2).asString().contains("gone.json", "has no x-sluice-policy");
        assertThat(revision.contracts().all()).map(each -> each.id().version()).containsExactly("v1", "v2");
        assertThat(accepts(revision.contracts(), "v1", "{}")).isFalse();
    }

    @Test
    void filesThatReferToEachOtherAreRefusedBeforeAnythingIsPushed() {
        put("order/v1.schema.json", "{\"items\": {\"$ref\": \"line.json\"}}");
        put("order/line.json", "{\"items\": {\"$ref\": \"v1.schema.json\"}}");
        assertThatThrownBy(() -> push(SchemaSources.of(files))).hasMessageContaining("refer to each other");
        assertThat(registry.client().subjects(prefix)).isEmpty();
    }

    private void put(String path, String text) {
        files.put(path, text.getBytes(UTF_8));
    }

    private void register(String subject, String text) {
        registry.client().register(prefix + "." + subject, RegistrySchema.json(text, List.of()));
    }

    private List<String> push(SchemaSources folder) {
        List<String> report = new ArrayList<>();
        new ContractUpload(registry.client(), prefix, folder, report::add)
                .push(Contracts.load(folder).all());
        return report;
    }

    private SchemaSources read() {
        return new RegistrySource(registry.client(), new Subjects(prefix), Duration.ZERO).read();
    }

    private static Contract find(Contracts contracts, String version) {
        return contracts.find(new ContractId("order", version));
    }

    private static boolean accepts(Contracts contracts, String version, String json) throws IOException {
        return find(contracts, version).accepts(new ObjectMapper().readTree(json));
    }
}
