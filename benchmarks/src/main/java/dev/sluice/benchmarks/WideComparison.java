package dev.sluice.benchmarks;

import dev.sluice.benchmarks.process.Programs;
import dev.sluice.benchmarks.wide.WideRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The engine's features on small and large inputs. Each side has a process, so neither shapes the other's code. */
record WideComparison(Plan plan, Report report) {
    void run() throws IOException, InterruptedException {
        Map<String, Figures> plain = measure(WideRun.Side.PLAIN);
        measure(WideRun.Side.SLUICE).forEach((job, sluice) -> {
            Figures theirs = plain.get(job);
            if (theirs == null) {
                report.alone(job, Report.RATE, sluice.median());
            } else {
                report.row(job, Report.RATE, sluice.median(), "Jackson + networknt", theirs.median());
            }
        });
    }

    private Map<String, Figures> measure(WideRun.Side side) throws IOException, InterruptedException {
        Path output = plan.scratch().resolve("wide.tsv");
        Path folder = Files.createTempDirectory(plan.scratch(), "wide");
        Programs.time(Programs.java(WideRun.class, side.name(), folder.toString()), output);
        Map<String, Figures> rates = new LinkedHashMap<>();
        for (String line : Files.readAllLines(output)) {
            String[] cells = line.split("\t", -1);
            Figures figures = new Figures(Arrays.stream(cells)
                    .skip(1)
                    .mapToDouble(Double::parseDouble)
                    .toArray());
            report.detail("%s, %s, by round: %s", cells[0], side, figures);
            rates.put(cells[0], figures);
        }
        return rates;
    }
}
