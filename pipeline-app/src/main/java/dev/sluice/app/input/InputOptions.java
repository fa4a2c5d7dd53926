package dev.sluice.app.input;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that reads events from files. */
public final class InputOptions {
    @Option(
            names = "--contract",
            paramLabel = "NAME:VERSION",
            description = "The contract for lines that name none, such as batch results and response bodies.")
    private @Nullable String contract;

    @Option(names = "--raw", description = "Take each file as the text of one output. Needs --contract.")
    private boolean raw;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "JSON Lines, pretty-printed events or a JSON array of events; - for standard input.")
    private List<String> files = List.of();

    /** Throws {@link CommandFailure} if the flags disagree or a file cannot be read, before any of them is read. */
    public EventFiles open() {
        if (raw && contract == null) {
            throw CommandFailure.usage("--raw needs --contract NAME:VERSION");
        }
        return new EventFiles(files, contract == null ? null : new Envelope(ContractNames.parse(contract)), raw);
    }
}
