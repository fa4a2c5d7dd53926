package dev.sluice.app.guarantees;

import dev.sluice.app.guarantees.Deployment.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The long form and the soak, which {@code pipeline-app/long-run} starts. Takes which of them, and a seed. */
public final class LongRun {

    private static final int SOAK_STEP = 500_000;

    private final long seed;
    private final List<String> findings = new ArrayList<>();
    private final Map<String, List<Duration>> recoveries = new TreeMap<>();

    private LongRun(long seed) {
        this.seed = seed;
    }

    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
        LongRun run = new LongRun(Long.parseLong(arguments[1]));
        if (arguments[0].equals("soak")) {
            run.soak();
        } else {
            run.faults();
        }
        run.findings.forEach(System.out::println);
        System.out.println(run.findings.isEmpty() ? "Passed." : "Failed.");
        System.exit(run.findings.isEmpty() ? 0 : 1);
    }

    private void faults() throws Exception {
        Fault[] kinds = Fault.values();
        List<Fault> faults = new ArrayList<>(
                IntStream.range(0, 46).mapToObj(i -> kinds[i % kinds.length]).toList());
        Collections.shuffle(faults, new Random(seed));
        survive("run", Shape.WITH_REGISTRY, faults, 900_000);
        survive("dev", Shape.DEV, Collections.nCopies(4, Fault.KILL), 100_000);
        recoveries.forEach((fault, times) -> System.out.printf(
                "%-20s seconds to catch up: %s%n",
                fault, times.stream().sorted().map(Duration::toSeconds).toList()));
    }

    private void survive(String name, Shape shape, List<Fault> faults, int inputs) throws Exception {
        try (Trial trial = new Trial(folder(name), shape, new Traffic(seed, 0.04, 4_000))) {
            trial.start(1_000, Integer.MAX_VALUE);
            trial.startReviewers();
            for (Fault fault : faults) {
                recoveries
                        .computeIfAbsent(name + " " + fault, key -> new ArrayList<>())
                        .add(trial.survive(fault));
            }
            trial.sender().pace(Sender.FLAT_OUT, inputs);
            reach(trial, inputs);
            findings.addAll(trial.finish());
        }
    }

    /** The heap is touched at the start, so that resident memory can grow only outside it. */
    private void soak() throws Exception {
        Shape shape = new Shape(false, false, List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"), "");
        try (Trial trial = new Trial(folder("soak"), shape, new Traffic(seed, 0.01))) {
            trial.start(Sender.FLAT_OUT, 10 * SOAK_STEP);
            trial.startReviewers();
            MemoryLog memory = new MemoryLog(trial.anyInstance().process().handle());
            for (int step = 1; step <= 10; step++) {
                reach(trial, step * SOAK_STEP);
                memory.sample(step * SOAK_STEP);
            }
            findings.addAll(trial.finish());
            findings.addAll(memory.growth());
        }
    }

    /** Patient for as long as there is progress. */
    private static void reach(Trial trial, int inputs) {
        while (trial.checker().caughtUpTo() < inputs) {
            int before = trial.checker().caughtUpTo();
            trial.await("records flow", () -> trial.checker().caughtUpTo() > before || before >= inputs);
        }
    }

    private static Path folder(String name) throws Exception {
        return Files.createDirectory(Path.of(name).toAbsolutePath());
    }
}
