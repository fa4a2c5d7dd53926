package dev.sluice.app.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of every command that uses the HTTP API. It is a setting, and is read with the others. */
public final class UrlOption {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "Where Sluice serves HTTP (default: the `sluice dev` running here).")
    @Nullable
    String url;

    public boolean isGiven() {
        return url != null;
    }
}
