package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.source.ContractSource;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code sluice contract diff}. */
@Command(
        name = "diff",
        description = {
            "Name each change that breaks the consumers of OLD if they get NEW.",
            "Exits 1 if there is one. What cannot be proven compatible counts as breaking."
        },
        footer = {
            "  sluice contract diff --contracts schemas/contracts \\",
            "      code_review:v1 code_review:v2",
            "  sluice contract diff old.schema.json new.schema.json"
        })
final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OLD", description = "NAME:VERSION, or the path of a schema file.")
    private String older = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The same.")
    private String newer = "";

    @Option(names = "--json", description = "Write one JSON document.")
    private boolean json;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public Integer call() {
        return new Comparing(() -> ContractSource.of(options.settings.load(Catalog.CONTRACTS)), options)
                .run(older, newer, json);
    }
}
