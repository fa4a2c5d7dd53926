package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code sluice contract list}. */
@Command(
        name = "list",
        description = {"Show each contract version with its topic and policy."},
        footer = {
            "  sluice contract list --contracts schemas/contracts",
            "  sluice contract list --contracts schemas/contracts --json"
        })
final class ListCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Write one JSON document.")
    private boolean json;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Override
    public Integer call() {
        Listing.print(options.settings.load(Catalog.CONTRACTS), json, options);
        return 0;
    }
}
