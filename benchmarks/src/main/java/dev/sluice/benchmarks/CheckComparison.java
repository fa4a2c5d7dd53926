package dev.sluice.benchmarks;

import dev.sluice.benchmarks.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** {@code sluice check} as a whole process, from its start to its exit. */
record CheckComparison(Plan plan, Report report) {
    private static final String PEER = "jsonrepair + Ajv";
    private static final int SHORT_ROUNDS = 7;

    void run() throws IOException, InterruptedException {
        // The launcher's first start after a build archives classes, which no later one does.
        Programs.time(Programs.sluice("--help"), output());
        int count = plan.effort().checkEvents();
        compare("check", count, plan.effort().rounds(), Report.RATE, seconds -> count / seconds);
        compare("check, one line", 1, SHORT_ROUNDS, Report.MILLIS, seconds -> seconds * 1_000);
        double[] help = new double[SHORT_ROUNDS];
        for (int round = 0; round < help.length; round++) {
            help[round] = Programs.time(Programs.sluice("--help"), output()) * 1_000;
        }
        report.alone("--help", Report.MILLIS, new Figures(help).median());
    }

    /** The sides take turns, so that a change in the machine's load falls on both. */
    private void compare(String name, int count, int rounds, String unit, DoubleUnaryOperator figure)
            throws IOException, InterruptedException {
        Path events = plan.workload().write(plan.scratch().resolve("events.jsonl"), count);
        Path contracts = plan.workload().contracts();
        Path peers = plan.peers();
        double[] ours = new double[rounds];
        double[] theirs = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            ProcessBuilder check = Programs.sluice("check", "--contracts", contracts.toString(), events.toString());
            ours[round] = figure.applyAsDouble(time(check, count));
            if (peers != null) {
                theirs[round] =
                        figure.applyAsDouble(time(Programs.peer(peers, "jsonrepair", contracts, events), count));
            }
        }
        Figures sluice = new Figures(ours);
        report.detail("sluice check, events: %,d, by process: %s", count, sluice);
        if (peers == null) {
            report.leftOut(name, unit, sluice.median(), PEER);
        } else {
            Figures peer = new Figures(theirs);
            report.detail("%s, by process: %s", PEER, peer);
            report.row(name, unit, sluice.median(), PEER, peer.median());
        }
    }

    private double time(ProcessBuilder program, int events) throws IOException, InterruptedException {
        double seconds = Programs.time(program, output());
        try (Stream<String> lines = Files.lines(output())) {
            long results = lines.filter(line -> !line.startsWith("{\"outcome\":\"dead_letter\""))
                    .count();
            if (results != events) {
                throw new IllegalStateException(
                        "%s judged %d of %d events".formatted(program.command(), results, events));
            }
        }
        return seconds;
    }

    private Path output() {
        return plan.scratch().resolve("results.jsonl");
    }
}
