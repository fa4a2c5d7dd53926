package dev.sluice.app.check;

import dev.sluice.app.cli.ContractsOption;
import dev.sluice.app.client.ClusterOptions;
import dev.sluice.app.contract.PromptOptions;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.SettingsOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code sluice extract}. */
@Command(
        name = "extract",
        description = {
            "Ask the repair settings' model for an answer to each file, and judge it.",
            "Prints results as check does."
        },
        footer = {
            "  sluice extract --contracts schemas/contracts api_spec:v1 \\",
            "      --var language=German tasks/*.txt"
        })
public final class ExtractCommand implements Runnable {
    @Mixin
    private PromptOptions prompt = new PromptOptions();

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Each is one task's input; - is stdin.")
    private List<String> files = new ArrayList<>();

    @Mixin
    ContractsOption contracts = new ContractsOption();

    @Option(names = "--publish", description = "Send the responses to the raw topic, for the pipeline to judge.")
    private boolean publish;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public void run() {
        Extraction.run(settings.load(Catalog.CONTRACTS, Catalog.REPAIR_PROVIDER), prompt, files, publish);
    }
}
