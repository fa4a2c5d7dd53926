package dev.sluice.app.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of every command that talks to a running Sluice. It is a setting, and is read with the others. */
public final class ClusterOptions {
    @Option(
            names = "--bootstrap-servers",
            paramLabel = "LIST",
            description = "The cluster (default: that of the `sluice dev` running here).")
    @Nullable
    String bootstrapServers;

    public boolean isGiven() {
        return bootstrapServers != null;
    }
}
