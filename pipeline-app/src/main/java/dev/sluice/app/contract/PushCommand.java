package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code sluice contract push}. */
@Command(
        name = "push",
        description = {
            "Put the contracts, and the Avro schema of every output topic, in the Schema Registry.",
            "Safe to repeat."
        },
        footer = {
            "  SLUICE_SCHEMA_REGISTRY_URL=http://localhost:8081 \\",
            "      sluice contract push --contracts schemas/contracts"
        })
final class PushCommand implements Callable<Integer> {
    @Mixin
    private ContractOptions options = new ContractOptions();

    @Option(names = "--outputs-only", description = "Leave the contracts themselves out of the registry.")
    private boolean outputsOnly;

    @Override
    public Integer call() throws InterruptedException {
        Pushing.run(options.settings.load(Catalog.CONTRACTS, Catalog.SCHEMA_REGISTRY_URL), outputsOnly, options);
        return 0;
    }
}
