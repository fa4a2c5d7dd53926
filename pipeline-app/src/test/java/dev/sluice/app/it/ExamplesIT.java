package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs of docs/examples as they are, against sluice dev. */
class ExamplesIT {
    /** Debian's packages serve the system's Python, which need not be the first on the PATH. */
    private static final String PYTHON = System.getProperty("sluice.test.python", "/usr/bin/python3");

    private static final String ANSWER = """
            Voilà: {"summary": "Fine.", "risk_level": "low", "issues": [], "merge_recommendation": "%s"}""";

    @TempDir
    Path home;

    private final int kafkaPort = Loopback.freePort();
    private final List<Process> started = new ArrayList<>();

    private record Example(Process process, Path out, Path err) {
        List<String> printed() throws IOException {
            assertThat(process.isAlive()).as(Files.readString(err)).isTrue();
            return Files.readAllLines(out);
        }
    }

    @AfterEach
    void stopExamples() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void eachConsumerActsOnceOnWhatEachProducerSent() throws Exception {
        if (!Files.isExecutable(Path.of(PYTHON))
                || new ProcessBuilder(PYTHON, "-c", "import confluent_kafka")
                                .start()
                                .waitFor()
                        != 0) {
            throw Programs.missing("python3-confluent-kafka, or -Dsluice.test.python=FILE for a Python that has it");
        }
        Files.createSymbolicLink(
                home.resolve("contracts"), Path.of("../schemas/contracts").toRealPath());
        try (SluiceProcess dev = new SluiceProcess(
                home, "dev --contracts contracts --kafka-port " + kafkaPort + " --http-port " + Loopback.freePort())) {
            dev.awaitOutput("Sluice is ready");
            List<Example> consumers = List.of(start("Consume.java", ""), start("consume.py", ""));
            produce("Produce.java", "first", "approve");
            produce("produce.py", "first", "manual_review");
            produce("produce.py", "held", "perhaps");
            produce("produce.py", "last", "BLOCK");

            for (Example consumer : consumers) {
                await().atMost(SluiceProcess.PATIENCE)
                        .until(() -> consumer.printed().contains("last pr-41 rule_repair block"));
                assertThat(consumer.printed())
                        .containsExactly("first pr-41 clean approve", "last pr-41 rule_repair block");
            }
        }
    }

    private void produce(String file, String requestId, String recommendation) throws Exception {
        Example producer = start(file, ANSWER.formatted(recommendation), requestId);
        assertThat(producer.process().waitFor(SluiceProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        assertThat(producer.process().exitValue())
                .as("%s: %s", file, Files.readString(producer.err()))
                .isZero();
    }

    private Example start(String file, String input, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                file.endsWith(".py")
                        ? List.of(PYTHON)
                        : List.of(java, "-XX:TieredStopAtLevel=1", "-cp", "target/sluice.jar"));
        command.addAll(List.of("../docs/examples/" + file, "127.0.0.1:" + kafkaPort));
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(home, "out", ".txt");
        Path err = Files.createTempFile(home, "err", ".txt");
        Process process = new ProcessBuilder(command)
                .redirectInput(Files.writeString(Files.createTempFile(home, "in", ".txt"), input)
                        .toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        started.add(process);
        return new Example(process, out, err);
    }
}
