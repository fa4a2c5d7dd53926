package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.source.ContractSource;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code sluice contract export}. */
@Command(
        name = "export",
        description = {
            "Print a schema cut down to what a provider's constrained output accepts.",
            "Lists on stderr the constraints that only Sluice will enforce.",
            "With --for avro, print the Avro schema of its validated topic."
        },
        footer = {"  sluice contract export --contracts schemas/contracts \\", "      code_review:v2 --for openai"})
final class ExportCommand implements Callable<Integer> {
    /** In lower case, as users type them. */
    enum Provider {
        openai,
        anthropic,
        portable,
        avro
    }

    @Parameters(paramLabel = "NAME:VERSION", description = "The contract.")
    private String name = "";

    @Option(
            names = "--for",
            required = true,
            paramLabel = "TARGET",
            description = "Required: openai, anthropic, portable (what both accept) or avro.")
    private Provider provider = Provider.portable;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public Integer call() {
        Exporting.run(ContractSource.of(options.settings.load(Catalog.CONTRACTS)), name, provider, options);
        return 0;
    }
}
