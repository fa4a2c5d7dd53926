package dev.sluice.app.replay;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.ClusterOptions;
import dev.sluice.app.client.Filters;
import dev.sluice.app.client.UrlOption;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = {
            "Judge dead letters or pending items again, under today's contracts.",
            "Running it twice delivers nothing twice."
        },
        footer = {
            "  sluice replay dead-letters --reason unknown_contract --dry-run",
            "  sluice replay pending --contract code_review:v2 --newer-than 2h"
        })
public final class ReplayCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "WHAT",
            arity = "0..1",
            description = "dead-letters (the default), read from Kafka; or pending, reached over HTTP.")
    String what = "dead-letters";

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    boolean dryRun;

    @Mixin
    Filters filters = new Filters();

    @Option(names = "--json", description = "Write JSON Lines.")
    boolean json;

    @Mixin
    UrlOption url = new UrlOption();

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Override
    public Integer call() throws InterruptedException {
        Report report = new Report(command.commandLine().getOut(), json, dryRun);
        // A flag for the other kind would be ignored, and the replay would run on the local `sluice dev` instead.

        switch (what) {
            case "dead-letters", "dead-letter" -> {
                if (url.isGiven() && !cluster.isGiven()) {
                    throw CommandFailure.usage("dead letters are read from Kafka: give --bootstrap-servers, not --url");
                }
                LetterReplay.run(settings.load(), this, report);
            }
            case "pending", "review" -> {
                if (!url.isGiven() && cluster.isGiven()) {
                    throw CommandFailure.usage(
                            "pending items are reached over HTTP: give --url, not --bootstrap-servers");
                }
                PendingReplay.run(settings.load(), this, report);
            }
            default -> throw CommandFailure.usage("WHAT must be dead-letters or pending, but is " + what);
        }
        command.commandLine().getErr().println(report.summary());
        return 0;
    }
}
