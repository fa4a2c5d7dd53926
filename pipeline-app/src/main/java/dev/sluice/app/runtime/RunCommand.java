package dev.sluice.app.runtime;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.SettingsOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Run the pipeline against a Kafka cluster. More instances share the load.",
        footer = {"  sluice run --bootstrap-servers kafka:9092 --contracts contracts"})
public final class RunCommand implements Callable<Integer> {
    @Option(names = "--bootstrap-servers", paramLabel = "LIST", description = "The cluster, as host:port,...")
    @Nullable
    String bootstrapServers;

    @Option(names = "--demo", description = "Also feed sample traffic into the cluster, and show its outcomes.")
    private boolean demo;

    @Mixin
    ServiceOptions service = new ServiceOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() throws InterruptedException {
        Run.run(service.load(settings, Catalog.BOOTSTRAP_SERVERS, Catalog.CONTRACTS), demo);
        return 0;
    }
}
