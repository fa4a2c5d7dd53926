package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged command as a real process, with a folder of the test's as its home and working directory. */
public final class SluiceProcess implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofMinutes(2);
    public static final Path JAR = Path.of("target/sluice.jar").toAbsolutePath();
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final Process process;
    private final Path out;
    private final Path err;

    /** The arguments are separated by spaces. */
    SluiceProcess(Path home, String arguments) throws IOException {
        this(home, List.of(QUICK_START, "-jar", JAR.toString()), arguments);
    }

    /** The launch is Java's options, and then what it is to run. */
    public SluiceProcess(Path home, List<String> launch, String arguments) throws IOException {
        this(home, javaCommand(home, launch, arguments), Map.of());
    }

    private static List<String> javaCommand(Path home, List<String> launch, String arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + home));
        command.addAll(launch);
        command.addAll(List.of(arguments.split(" ")));
        return command;
    }

    /** Any command, such as a launcher. */
    SluiceProcess(Path home, List<String> command, Map<String, String> environment) throws IOException {
        out = Files.createTempFile(home, "out", ".txt");
        err = Files.createTempFile(home, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    static SluiceProcess completed(Path home, String arguments, int exitCode) throws IOException, InterruptedException {
        try (SluiceProcess sluice = new SluiceProcess(home, arguments)) {
            assertThat(sluice.awaitExit()).as(sluice.err()).isEqualTo(exitCode);
            return sluice;
        }
    }

    public void awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE).until(() -> out().contains(text) || !process.isAlive());
        assertThat(out()).as(err()).contains(text);
    }

    String out() throws IOException {
        return Files.readString(out);
    }

    public String err() throws IOException {
        return Files.readString(err);
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** SIGTERM, which Java handles as it does Ctrl-C. */
    public void stop() throws InterruptedException {
        process.destroy();
        awaitExit();
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("the process ends")
                .isTrue();
        return process.exitValue();
    }
}
