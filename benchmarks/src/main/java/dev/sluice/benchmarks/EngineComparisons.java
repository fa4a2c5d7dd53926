package dev.sluice.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.benchmarks.inputs.Workload;
import dev.sluice.benchmarks.jmh.EngineBenchmark;
import dev.sluice.benchmarks.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The engine on one warm thread. */
record EngineComparisons(Plan plan, Report report) {
    void besidePeers() throws IOException, InterruptedException, RunnerException {
        double sluice = jmh("resultLine", plan.workload());
        besidePeer(sluice, "jsonrepair", "jsonrepair + Ajv");
        besidePeer(sluice, "strict", "JSON.parse + Ajv");
    }

    void onValidOutputs() throws IOException, RunnerException {
        Workload valid = plan.workload().valid();
        report.detail("%,d outputs are valid as they stand", valid.samples().size());
        report.row("valid", Report.RATE, jmh("verdict", valid), "Jackson + networknt", jmh("plainValidation", valid));
    }

    private void besidePeer(double sluice, String name, String title) throws IOException, InterruptedException {
        Path peers = plan.peers();
        if (peers == null) {
            report.leftOut("engine", Report.RATE, sluice, title);
            return;
        }
        Path output = plan.scratch().resolve("rate.json");
        String seconds = Integer.toString(plan.effort().seconds());
        ProcessBuilder peer =
                Programs.peer(peers, name, plan.workload().contracts(), events(plan.workload()), "--time", seconds);
        double[] rates = new double[plan.effort().forks()];
        for (int fork = 0; fork < rates.length; fork++) {
            Programs.time(peer, output);
            rates[fork] = new ObjectMapper()
                    .readTree(output.toFile())
                    .required("records_per_second")
                    .asDouble();
        }
        report.row("engine", Report.RATE, sluice, title, median(title, rates));
    }

    private double jmh(String method, Workload workload) throws IOException, RunnerException {
        Options options = new OptionsBuilder()
                .include(EngineBenchmark.class.getName() + "." + method + "$")
                .param("contractsFolder", workload.contracts().toString())
                .param("eventsFile", events(workload).toString())
                .forks(plan.effort().forks())
                .warmupIterations(plan.effort().seconds())
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(plan.effort().seconds())
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        return median(
                "JMH " + method,
                new Runner(options)
                        .runSingle().getBenchmarkResults().stream()
                                .mapToDouble(fork -> fork.getPrimaryResult().getScore())
                                .toArray());
    }

    private double median(String title, double[] rates) {
        Figures figures = new Figures(rates);
        report.detail("%s, by process: %s", title, figures);
        return figures.median();
    }

    private Path events(Workload workload) throws IOException {
        return workload.write(
                plan.scratch().resolve("samples.jsonl"), workload.samples().size());
    }
}
