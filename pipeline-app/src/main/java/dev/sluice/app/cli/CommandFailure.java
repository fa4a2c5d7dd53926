package dev.sluice.app.cli;

import picocli.CommandLine.ExitCode;

/** Ends a command with one message for its user, and no stack trace. */
public final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exitCode;

    private CommandFailure(String message, int exitCode) {
        super(message);
        this.exitCode = exitCode;
    }

    /** The flags, settings or files that the user gave are wrong, or name nothing that answers: exit code 2. */
    public static CommandFailure usage(String message) {
        return new CommandFailure(message, ExitCode.USAGE);
    }

    /** The work began and failed: exit code 1. */
    public static CommandFailure failed(String message) {
        return new CommandFailure(message, ExitCode.SOFTWARE);
    }

    public boolean isUsage() {
        return exitCode == ExitCode.USAGE;
    }

    public int exitCode() {
        return exitCode;
    }
}
