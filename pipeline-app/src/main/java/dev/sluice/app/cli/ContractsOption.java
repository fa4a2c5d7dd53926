package dev.sluice.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of every command that loads contracts. It is a setting, and is read with the others. */
public final class ContractsOption {
    @Option(
            names = "--contracts",
            paramLabel = "DIR",
            description = "The folder of <name>/<version>.schema.json files. Also SLUICE_CONTRACTS.")
    @Nullable
    String contracts;
}
