package dev.sluice.app.contract;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.contract.PromptTemplate;
import dev.sluice.engine.prompt.Prompt;

/** The prompt that a command line names, with its contract. */
public record Prompting(Contracts contracts, Contract contract, Prompt prompt) {
    public static Prompting of(Settings settings, PromptOptions options) {
        Contracts contracts = ContractSource.of(settings).load();
        Contract contract = ContractNames.find(contracts, options.contract);
        if (options.variables.containsKey(PromptTemplate.LANGUAGE)
                && contract.policy().prose().isEmpty()) {
            System.err.println(
                    "No field follows the language, since the policy of " + contract.id() + " marks none as prose.");
        }
        try {
            return new Prompting(contracts, contract, Prompt.of(contract, options.variables));
        } catch (IllegalArgumentException e) {
            throw CommandFailure.usage(contract.id() + ": " + e.getMessage());
        }
    }

    static void print(Settings settings, PromptOptions options, ContractOptions streams) {
        Prompt prompt = of(settings, options).prompt();
        prompt.text().lines().forEach(line -> streams.say(line.replace("\t", "    ")));
        streams.note("prompt_version: " + prompt.version());
    }
}
