package dev.sluice.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts the programs that are measured. */
public final class Programs {
    /** The root of the source tree, as {@code benchmarks/run} gives it. */
    public static final Path ROOT = Path.of(System.getProperty("sluice.root", "."));

    private Programs() {}

    /** Through the launcher, as a user starts it. */
    public static ProcessBuilder sluice(String... arguments) {
        return of(List.of(ROOT.resolve("sluice").toString()), arguments);
    }

    /** A class of this module, with the {@code JAVA_OPTS} that the launcher would honour. */
    public static ProcessBuilder java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(System.getenv().getOrDefault("JAVA_OPTS", "").split("\\s+", -1)));
        command.removeIf(String::isEmpty);
        command.add("-Dorg.slf4j.simpleLogger.log.com.networknt=error");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return of(command, arguments);
    }

    public static ProcessBuilder peer(Path peers, String name, Path contracts, Path events, String... arguments) {
        String script = peers.resolve("peers.mjs").toString();
        return of(List.of("node", script, name, "--contracts", contracts.toString(), events.toString()), arguments);
    }

    /** Runs a program to its successful end, with its output in the file, and gives the seconds that it took. */
    public static double time(ProcessBuilder program, Path output) throws IOException, InterruptedException {
        Path errors = output.resolveSibling(output.getFileName() + ".err");
        // Emptying a large file takes time that is not the program's.
        Files.deleteIfExists(output);
        program.redirectOutput(output.toFile()).redirectError(errors.toFile());
        long start = System.nanoTime();
        Process process = program.start();
        try {
            if (!process.waitFor(10, TimeUnit.MINUTES) || process.exitValue() != 0) {
                throw new IOException(
                        String.join(" ", program.command()) + " did not succeed:\n" + Files.readString(errors));
            }
            return (System.nanoTime() - start) / 1e9;
        } finally {
            process.destroyForcibly();
        }
    }

    private static ProcessBuilder of(List<String> program, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(program));
        builder.command().addAll(List.of(arguments));
        // The shell's settings may name a real cluster or a paid model.
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_"));
        return builder;
    }
}
