package dev.sluice.app.runtime;

import dev.sluice.app.cli.ContractsOption;
import dev.sluice.app.settings.Setting;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.settings.SettingsOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code dev} and {@code run}. Each is a setting, and is read and checked with the others. */
public final class ServiceOptions {
    @Mixin
    ContractsOption contracts = new ContractsOption();

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Where to keep data (default: .sluice).")
    @Nullable
    String dataDir;

    @Option(names = "--http-port", paramLabel = "N", description = "The HTTP port (default: 8080).")
    @Nullable
    String httpPort;

    /** Also checks the Kafka settings, so that one message has every fault. */
    public Settings load(SettingsOptions options, Setting<?>... required) {
        return options.load(StreamsSettings::faults, required);
    }
}
