package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.source.ContractSource;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code sluice contract init}. */
@Command(
        name = "init",
        description = {
            "Draft a contract's schema from sample outputs.",
            "Prints the draft, and names the samples that it cannot use on stderr."
        },
        footer = {
            "  sluice contract init answers/*.txt",
            "  sluice contract init --contracts contracts --write invoice:v1 events.jsonl"
        })
final class InitCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "One output, or JSON Lines of outputs or events; - for standard input.")
    private List<String> files = List.of();

    @Option(
            names = "--write",
            paramLabel = "NAME:VERSION",
            description = "Save the draft as this new contract. Never overwrites.")
    private @Nullable String target;

    @Option(
            names = "--contract",
            paramLabel = "NAME:VERSION",
            description = "Leave out the events that name another contract.")
    private @Nullable String only;

    @Option(names = "--raw", description = "Take each file as the text of one output, whatever it looks like.")
    private boolean raw;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public Integer call() {
        Drafting drafting = new Drafting(only, options);
        if (target == null) {
            drafting.print(files, raw);
        } else {
            drafting.write(files, raw, ContractSource.folderOnly(options.settings.load(Catalog.CONTRACTS)), target);
        }
        return 0;
    }
}
