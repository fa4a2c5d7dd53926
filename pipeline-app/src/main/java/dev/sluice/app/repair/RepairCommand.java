package dev.sluice.app.repair;

import dev.sluice.app.client.ClusterOptions;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "repair",
        description = {
            "Pause or resume repair by model on every instance, or show its state.",
            "While it is paused, records go to review with no call. A pause outlasts restarts."
        },
        footer = {"  sluice repair pause", "  sluice repair status --bootstrap-servers kafka:9092"})
public final class RepairCommand implements Callable<Integer> {
    /** In lower case, as users type them. */
    enum Action {
        pause,
        resume,
        status
    }

    @Parameters(paramLabel = "ACTION", arity = "0..1", description = "pause, resume or status (the default).")
    private Action action = Action.status;

    @Option(names = "--json", description = "Write one JSON document.")
    private boolean json;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() throws InterruptedException {
        RepairControl.run(action, json, settings.load());
        return 0;
    }
}
