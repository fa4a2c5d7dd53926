package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The options of {@code sluice contract prompt}. */
@Command(
        name = "prompt",
        description = {
            "Print the instructions that ask a model for an answer to a contract.",
            "Gives the prompt's version on stderr."
        },
        footer = {"  sluice contract prompt --contracts schemas/contracts \\", "      api_spec:v1 --var language=German"
        })
final class PromptCommand implements Runnable {
    @Mixin
    private PromptOptions prompt = new PromptOptions();

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public void run() {
        Prompting.print(options.settings.load(Catalog.CONTRACTS), prompt, options);
    }
}
