package dev.sluice.app.contract;

import dev.sluice.app.cli.ContractsOption;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.settings.SettingsOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every {@code contract} command shares: the folder of contracts, the settings, and its two streams. */
final class ContractOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Mixin
    ContractsOption contracts = new ContractsOption();

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    /** Prints a line for people, in which a contract's or a model's text cannot steer the terminal. */
    void say(String line) {
        command.commandLine().getOut().println(Terminal.printable(line));
    }

    void note(String line) {
        command.commandLine().getErr().println(Terminal.printable(line));
    }

    void printJson(Object value) {
        command.commandLine().getOut().println(PrettyJson.of(value));
    }
}
