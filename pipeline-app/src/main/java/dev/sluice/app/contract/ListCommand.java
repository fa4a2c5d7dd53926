package dev.sluice.app.contract;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code sluice contract list}. */
@Command(
        name = "list",
        description = {"Show each contract version with its topic and policy."},
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  sluice contract list --contracts schemas/contracts",
            "  sluice contract list --contracts schemas/contracts --json"
        })
final class ListCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print JSON, for programs.")
    private boolean json;

    @Mixin
    private ContractOptions options = new ContractOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        Listing.print(settings.load(Catalog.CONTRACTS), json, options);
        return 0;
    }
}
