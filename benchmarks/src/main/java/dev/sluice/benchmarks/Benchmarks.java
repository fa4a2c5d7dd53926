package dev.sluice.benchmarks;

import dev.sluice.app.settings.Catalog;
import dev.sluice.benchmarks.inputs.SeededReviews;
import dev.sluice.benchmarks.inputs.Workload;
import dev.sluice.benchmarks.process.Programs;
import dev.sluice.benchmarks.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = "Measures Sluice beside what a team would use instead. docs/speed.md gives the method.",
        sortOptions = false,
        footer = "%nExample: benchmarks/run --quick --threads 2 valid pipeline")
public final class Benchmarks implements Callable<Integer> {
    private enum Comparison {
        ENGINE,
        VALID,
        WIDE,
        CHECK,
        PIPELINE,
        LATENCY,
        WAITING,
        QUEUE
    }

    @Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "Has cases.jsonl and contracts/. Default: seeded inputs.")
    private @Nullable Path corpus;

    @Option(names = "--peers", paramLabel = "DIR", description = "Has peers.mjs, with its packages installed.")
    private @Nullable Path peers;

    @Option(names = "--quick", description = "Short runs on code that is barely warm, for a first look.")
    private boolean quick;

    @Option(names = "--threads", paramLabel = "N", description = "Stream threads in each instance. Default: Sluice's.")
    private @Nullable Integer threads;

    @Option(names = "--instances", paramLabel = "N", description = "Processes of each topology. Default: 1.")
    private int instances = 1;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of Sluice's, for every topology.")
    private Map<String, String> settings = new TreeMap<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(
            paramLabel = "NAME",
            description = "engine, valid, wide, check, pipeline, latency, waiting or queue. Default: all.")
    private List<Comparison> chosen = new ArrayList<>();

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println("benchmarks: " + failure.getMessage());
                    return 2;
                })
                .execute(arguments));
    }

    /** A comparison that fails gives no figure, and the others still run. */
    @Override
    public Integer call() throws IOException {
        try (Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")))) {
            Plan plan = plan(scratch);
            describe(plan);
            Report report = new Report(System.out, System.err);
            report.heading();
            int status = 0;
            for (Comparison comparison : chosen.isEmpty() ? List.of(Comparison.values()) : chosen) {
                try {
                    run(comparison, plan, report);
                } catch (Exception e) {
                    System.out.println(comparison.name().toLowerCase(Locale.ROOT) + " failed: " + e);
                    status = 1;
                }
            }
            return status;
        }
    }

    private Plan plan(Scratch scratch) throws IOException {
        if (instances < 1) {
            throw new IllegalArgumentException("--instances must be 1 or more");
        }
        if (peers != null && !Files.isRegularFile(peers.resolve("peers.mjs"))) {
            throw new IllegalArgumentException("there is no peers.mjs in " + peers);
        }
        if (threads != null) {
            settings.put(Catalog.THREADS.name(), threads.toString());
        }
        Workload seeded = SeededReviews.of(Programs.ROOT.resolve("schemas/contracts"), scratch.resolve("contracts"));
        Workload workload = corpus == null ? seeded : Workload.ofCorpus(corpus);
        return new Plan(
                workload, seeded, peers, quick ? Effort.QUICK : Effort.FULL, instances, settings, scratch.path());
    }

    private void describe(Plan plan) {
        System.out.printf(
                "Java %s on %s %s, processors: %d%nInputs: %d outputs, %s%nInstances: %d, settings: %s%s%n%n",
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                plan.workload().samples().size(),
                corpus == null ? "seeded" : "from " + corpus,
                instances,
                settings.isEmpty() ? "the defaults" : settings,
                quick ? ". A quick run: do not quote it." : "");
    }

    private static void run(Comparison comparison, Plan plan, Report report) throws Exception {
        switch (comparison) {
            case ENGINE -> new EngineComparisons(plan, report).besidePeers();
            case VALID -> new EngineComparisons(plan, report).onValidOutputs();
            case WIDE -> new WideComparison(plan, report).run();
            case CHECK -> new CheckComparison(plan, report).run();
            case PIPELINE -> new KafkaComparisons(plan, report).pipeline();
            case LATENCY -> new KafkaComparisons(plan, report).latency();
            case WAITING -> new KafkaComparisons(plan, report).waiting();
            case QUEUE -> QueueTimings.run(plan, report);
        }
    }
}
