package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.source.ContractSource;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code sluice contract lint}. */
@Command(
        name = "lint",
        description = {
            "Find mistakes and weak spots in contracts.",
            "Exits 1 if there is an error; advice alone exits 0."
        },
        footer = {
            "  sluice contract lint --contracts schemas/contracts",
            "  sluice contract lint --contracts schemas/contracts code_review:v2"
        })
final class LintCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME:VERSION", description = "The contracts to lint; all if none is named.")
    private List<String> names = List.of();

    @Option(
            names = "--skip",
            paramLabel = "CODE",
            split = ",",
            description = "Leave out advice with this code, such as unbounded_string.")
    private List<String> skipped = List.of();

    @Option(names = "--json", description = "Write one JSON document.")
    private boolean json;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public Integer call() {
        return Linting.run(ContractSource.of(options.settings.load(Catalog.CONTRACTS)), names, skipped, json, options);
    }
}
