package dev.sluice.app.check;

import dev.sluice.app.cli.ContractsOption;
import dev.sluice.app.input.InputOptions;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code sluice check}. */
@Command(
        name = "check",
        description = {
            "Judge events from files, with no Kafka.",
            "Prints one result a line, in input order, and a summary on stderr."
        },
        footer = {
            "  sluice check --contracts schemas/contracts events.jsonl",
            "  sluice check --contracts schemas/contracts --contract code_review:v2 \\",
            "      --raw --explain answer.txt"
        })
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    ContractsOption contracts = new ContractsOption();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--explain", description = "Show a person each stage of each output, in place of JSON.")
    private boolean explain;

    @Option(
            names = Thresholds.PARSE_FLAG,
            paramLabel = "RATE",
            description = "Exit 1 if a smaller share, from 0 to 1, is strict JSON once unwrapped.")
    private @Nullable Double minParseRate;

    @Option(
            names = Thresholds.VALID_FLAG,
            paramLabel = "RATE",
            description = "Exit 1 if a smaller share, from 0 to 1, passes its schema with no repair.")
    private @Nullable Double minValidRate;

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() throws InterruptedException {
        Check.run(settings.load(Catalog.CONTRACTS), input.open(), new Thresholds(minParseRate, minValidRate), explain);
        return 0;
    }
}
