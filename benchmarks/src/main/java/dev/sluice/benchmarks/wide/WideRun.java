package dev.sluice.benchmarks.wide;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Times one side of every job, and prints a line for each: its name, and its rate in each round. */
public final class WideRun {
    /** Whose way of doing the jobs is timed. */
    public enum Side {
        SLUICE,
        PLAIN
    }

    private static final int WARM_UP_ROUNDS = 5;
    private static final int ROUNDS = 5;
    private static final long NANOS_A_ROUND = 100_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private WideRun() {}

    /** Takes the side and an empty folder. */
    public static void main(String[] arguments) throws IOException {
        Side side = Side.valueOf(arguments[0]);
        List<Job> jobs = Jobs.in(Path.of(arguments[1])).stream()
                .filter(job -> !job.steps(side).isEmpty())
                .toList();
        Map<String, String> lines = new LinkedHashMap<>();
        // The jobs take turns, so that the code is compiled for all of them, as it is under mixed traffic.
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (Job job : jobs) {
                double rate = rate(job.name(), job.steps(side));
                if (round >= 0) {
                    lines.merge(job.name(), "\t" + rate, String::concat);
                }
            }
        }
        lines.forEach((name, rates) -> System.out.println(name + rates));
    }

    /** Steps in a second of this thread's processor time. */
    private static double rate(String name, List<BooleanSupplier> steps) {
        long start = THREADS.getCurrentThreadCpuTime();
        long spent = 0;
        long done = 0;
        while (spent < NANOS_A_ROUND) {
            for (BooleanSupplier step : steps) {
                if (!step.getAsBoolean()) {
                    throw new IllegalStateException(name + ": an input did not end as it should");
                }
            }
            done += steps.size();
            spent = THREADS.getCurrentThreadCpuTime() - start;
        }
        return done * 1e9 / (double) spent;
    }
}
