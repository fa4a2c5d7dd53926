package dev.sluice.app.runtime;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code dev} and {@code run}. Each is a setting, and is read and checked with the others. */
public final class ServiceOptions {
    @Option(names = "--contracts", paramLabel = "DIR", description = "The folder of contracts.")
    @Nullable
    String contracts;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Where to keep data (default: .sluice).")
    @Nullable
    String dataDir;

    @Option(names = "--http-port", paramLabel = "N", description = "The HTTP port (default: 8080).")
    @Nullable
    String httpPort;
}
