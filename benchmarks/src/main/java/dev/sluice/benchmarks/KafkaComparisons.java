package dev.sluice.benchmarks;

import dev.sluice.benchmarks.inputs.SeededReviews;
import dev.sluice.benchmarks.inputs.Workload;
import dev.sluice.benchmarks.kafka.Backlog;
import dev.sluice.benchmarks.kafka.Deployment;
import dev.sluice.benchmarks.kafka.Ledger;
import dev.sluice.benchmarks.kafka.Side;
import dev.sluice.benchmarks.kafka.SteadyTraffic;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Whole topologies on a real broker, one side at a time. Sluice goes first, when the broker's code is least warm. */
record KafkaComparisons(Plan plan, Report report) {
    private static final int REPAIRS = 1_000;
    private static final Duration PROVIDER_DELAY = Duration.ofSeconds(30);

    void pipeline() throws Exception {
        double sluice = throughput(Side.SLUICE);
        report.row("pipeline", Report.RATE, sluice, "textbook topology", throughput(Side.TEXTBOOK));
        report.row("pipeline", Report.RATE, sluice, "pass-through topology", throughput(Side.PASS_THROUGH));
    }

    void latency() throws Exception {
        Figures sluice = latencies(Side.SLUICE);
        Figures plain = latencies(Side.PASS_THROUGH);
        report.row("latency, median", Report.MILLIS, sluice.median(), "pass-through topology", plain.median());
        report.row(
                "latency, 99th", Report.MILLIS, sluice.percentile(99), "pass-through topology", plain.percentile(99));
    }

    /** Always on the seeded inputs, for which the provider's answer is known. */
    void waiting() throws Exception {
        Workload clean = plan.seeded().valid();
        Workload broken = new Workload(clean.contracts(), List.of(SeededReviews.needingModel()));
        Effort effort = plan.effort();
        try (SlowProvider provider = new SlowProvider(SeededReviews.mended(), PROVIDER_DELAY);
                Deployment deployment = deploy(Side.SLUICE, clean)) {
            deployment.start(plan.instances(), provider.environment());
            Callable<Double> round = () -> new Backlog(deployment, clean, effort.backlog()).rateOfFirstStage();
            rounds("warm-up", effort.warmUpRounds(), round);
            double usual = rounds("no repairs waiting", effort.rounds(), round);

            int firstRepair = (effort.warmUpRounds() + effort.rounds()) * effort.backlog();
            new Backlog(deployment, broken, REPAIRS).rateOfFirstStage();
            deployment.await("a call to the provider", () -> provider.inFlight() > 0);
            double burdened = rounds("repairs waiting", effort.rounds(), round);
            int calls = provider.inFlight();

            Ledger ledger = Ledger.read(deployment);
            int afterRepairs = firstRepair + REPAIRS;
            ledger.requireAll(0, firstRepair);
            ledger.requireAll(afterRepairs, afterRepairs + effort.rounds() * effort.backlog());
            int waiting = ledger.missing(firstRepair, afterRepairs);
            report.detail("at the end, calls in flight: %d, repairs still waiting: %,d", calls, waiting);
            if (calls == 0 || waiting < REPAIRS * 9 / 10) {
                throw new IllegalStateException("the repairs did not wait until the clean records had been timed");
            }
            report.row("waiting", Report.RATE, burdened, "Sluice with no repairs waiting", usual);
        }
    }

    private double throughput(Side side) throws Exception {
        try (Deployment deployment = deploy(side, plan.workload())) {
            warmUp(deployment, side);
            double rate = rounds(side.toString(), plan.effort().rounds(), () -> drain(deployment));
            double validated = Ledger.audit(deployment).validatedShare();
            report.detail("%s: every event came out once, %.1f%% of them on validated topics", side, validated * 100);
            return rate;
        }
    }

    private Figures latencies(Side side) throws Exception {
        try (Deployment deployment = deploy(side, plan.workload())) {
            warmUp(deployment, side);
            int seconds = plan.effort().seconds();
            Figures millis = new Figures(SteadyTraffic.latencies(deployment, plan.workload(), seconds, 2 * seconds));
            report.detail("%s: the slowest event took %,.0f ms", side, millis.percentile(100));
            return millis;
        }
    }

    private Deployment deploy(Side side, Workload workload) throws IOException {
        return new Deployment(side, workload.contracts(), plan.settings(), plan.scratch());
    }

    private void warmUp(Deployment deployment, Side side) throws Exception {
        deployment.start(plan.instances(), Map.of());
        rounds(side + " warm-up", plan.effort().warmUpRounds(), () -> drain(deployment));
    }

    private double drain(Deployment deployment) throws Exception {
        return new Backlog(deployment, plan.workload(), plan.effort().backlog()).rateToOutcomes();
    }

    private double rounds(String title, int count, Callable<Double> round) throws Exception {
        double[] rates = new double[count];
        for (int i = 0; i < count; i++) {
            rates[i] = round.call();
        }
        Figures figures = new Figures(rates);
        report.detail("%s, by backlog: %s", title, figures);
        return figures.median();
    }
}
