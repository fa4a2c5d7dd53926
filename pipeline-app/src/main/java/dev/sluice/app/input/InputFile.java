package dev.sluice.app.input;

import dev.sluice.app.cli.CommandFailure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file that a command line names, where {@code -} is standard input. */
public final class InputFile {
    private static final String STDIN = "-";

    private final String argument;

    /** Throws {@link CommandFailure} unless the file can be read, so that no work starts on a mistyped name. */
    public InputFile(String argument) {
        this.argument = argument;
        if (argument.equals(STDIN)) {
            return;
        }
        Path path = Path.of(argument);
        if (Files.isDirectory(path)) {
            throw CommandFailure.usage(argument + " is a directory; name the files in it");
        }
        if (!Files.isReadable(path)) {
            throw CommandFailure.usage(argument + (Files.exists(path) ? ": permission denied" : ": no such file"));
        }
    }

    public static List<InputFile> all(List<String> arguments) {
        return arguments.stream().map(InputFile::new).toList();
    }

    /** For results and messages. */
    public String name() {
        return argument.equals(STDIN) ? "stdin" : argument;
    }

    /** Up to one byte over the limit, by which the caller can tell that there is more. */
    public byte[] read(int limit) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(limit + 1);
        }
    }

    InputStream open() throws IOException {
        return argument.equals(STDIN) ? System.in : new FileInputStream(argument);
    }

    public CommandFailure unreadable(IOException cause) {
        return CommandFailure.failed("cannot read " + name() + ": " + cause.getMessage());
    }
}
