package dev.sluice.app.contract;

import dev.sluice.app.avro.Subjects;
import dev.sluice.app.avro.Subjects.Output;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.app.source.ContractUpload;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.topology.config.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The work of {@code sluice contract push}. */
final class Pushing {
    /** A limit on the rate looks like an outage, and passes within seconds. */
    private static final int TRIES = 4;

    private static final Duration PAUSE = Duration.ofSeconds(1);

    private Pushing() {}

    static void run(Settings settings, boolean outputsOnly, ContractOptions terminal) throws InterruptedException {
        Topics topics = new Topics(settings.get(Catalog.TOPICS_PREFIX));
        List<Output> outputs = new ArrayList<>(Subjects.common(topics));
        SchemaSources documents = ContractSource.of(settings).read();
        Collection<Contract> contracts = Contracts.load(documents).all();
        contracts.forEach(contract -> outputs.add(Subjects.validated(topics, contract)));
        List<String> refused = new ArrayList<>();
        try (SchemaRegistry registry = SchemaRegistry.from(settings).orElseThrow()) {
            for (Output output : outputs) {
                try {
                    terminal.say(output.subject() + ": " + push(registry, output.subject(), output.registrySchema()));
                } catch (RegistryException e) {
                    refused.add(output.subject() + ": " + e.getMessage());
                }
            }
            // Last, so that no deployment sees a contract before the schema of its topic.
            if (refused.isEmpty()
                    && !outputsOnly
                    && !settings.get(Catalog.CONTRACTS).equals(ContractSource.REGISTRY)) {
                new ContractUpload(registry, topics.prefix(), documents, terminal::say).push(contracts);
            }
        }
        if (!refused.isEmpty()) {
            throw CommandFailure.failed("these schemas were refused:\n  " + String.join("\n  ", refused));
        }
    }

    private static String push(SchemaRegistry registry, String subject, RegistrySchema schema)
            throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return registry.lookUp(subject, schema)
                        .map(version -> "unchanged, id " + version.id())
                        .orElseGet(() -> "registered, id " + registry.register(subject, schema));
            } catch (RegistryException e) {
                if (e.kind() != RegistryException.Kind.OUTAGE) {
                    throw e;
                } else if (attempt == TRIES) {
                    throw CommandFailure.usage(String.valueOf(e.getMessage()));
                }
                Thread.sleep(PAUSE.toMillis());
            }
        }
    }
}
