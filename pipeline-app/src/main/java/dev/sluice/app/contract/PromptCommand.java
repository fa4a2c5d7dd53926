package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.SettingsOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The options of {@code sluice contract prompt}. */
@Command(
        name = "prompt",
        description = {
            "Print the instructions that ask a model for an answer to a contract.",
            "Gives the prompt's version on stderr."
        },
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = {"  sluice contract prompt --contracts schemas/contracts \\", "      api_spec:v1 --var language=German"
        })
final class PromptCommand implements Runnable {
    @Mixin
    private PromptOptions prompt = new PromptOptions();

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public void run() {
        Prompting.print(settings.load(Catalog.CONTRACTS), prompt, options);
    }
}
