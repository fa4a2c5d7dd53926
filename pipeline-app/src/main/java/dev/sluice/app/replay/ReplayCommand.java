package dev.sluice.app.replay;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.ClusterOptions;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  sluice replay dead-letters --reason unknown_contract --dry-run",
            "  sluice replay pending --contract code_review:v2 --newer-than 2h"
        })
public final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "WHAT", arity = "0..1", description = "dead-letters (default) or pending.")
    String what = "dead-letters";

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    boolean dryRun;

    @Option(names = "--contract", paramLabel = "NAME[:VERSION]", description = "Only this contract.")
    @Nullable
    String contract;

    @Option(
            names = {"--reason", "--cause"},
            paramLabel = "CODE",
            description = "Only this reason of an item, or cause of a dead letter.")
    @Nullable
    String reason;

    @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
    @Nullable
    String model;

    @Option(names = "--prompt-version", paramLabel = "VERSION", description = "Only this prompt version.")
    @Nullable
    String promptVersion;

    @Option(names = "--request-id", paramLabel = "ID", description = "Only this request.")
    @Nullable
    String requestId;

    @Option(names = "--older-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
    @Nullable
    String olderThan;

    @Option(names = "--newer-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
    @Nullable
    String newerThan;

    @Option(names = "--json", description = "Write JSON Lines.")
    boolean json;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "For pending items, where Sluice serves HTTP (default: the `sluice dev` running here).")
    @Nullable
    String url;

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
        boolean namesCluster = command.commandLine().getParseResult().hasMatchedOption("--bootstrap-servers");
        switch (what) {
            case "dead-letters", "dead-letter" -> {
                if (url != null && !namesCluster) {
                    throw CommandFailure.usage("dead letters are read from Kafka: give --bootstrap-servers, not --url");
                }
                LetterReplay.run(settings.load(), this, report);
            }
            case "pending", "review" -> {
                if (url == null && namesCluster) {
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
