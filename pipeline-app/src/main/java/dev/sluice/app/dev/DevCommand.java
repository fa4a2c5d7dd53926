package dev.sluice.app.dev;

import dev.sluice.app.runtime.ServiceOptions;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dev",
        description = {
            "Run the pipeline and a real Kafka broker in one process, on loopback.",
            "Data is kept across restarts. Without --contracts, the examples are used."
        },
        footer = {"  sluice dev --demo", "  sluice dev --contracts contracts --kafka-port 19092"})
public final class DevCommand implements Callable<Integer> {
    @Option(names = "--demo", description = "Feed sample traffic, and show its outcomes.")
    private boolean demo;

    @Mixin
    ServiceOptions service = new ServiceOptions();

    @Option(names = "--kafka-port", paramLabel = "N", description = "The broker's port (default: 9092).")
    @Nullable
    String kafkaPort;

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() throws InterruptedException {
        Dev.run(service.load(settings), demo);
        return 0;
    }
}
