package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.guarantees.Deployment.Shape;
import dev.sluice.app.it.SluiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A deployment under traffic, with a model, two reviewers, two operators who replay, and the checker. A seed fixes all but the timing. */
final class Trial implements AutoCloseable {
    /** Enough fresh inputs to reach every task. */
    private static final int PROOF_OF_FLOW = 100;

    private final Traffic traffic;
    private final Random random;
    private final Checker checker;
    private final Model model;
    private final Deployment deployment;
    private final List<Reviewer> reviewers = new ArrayList<>();
    private final List<Replayer> replayers = new ArrayList<>();
    private final List<Loop> actors = new ArrayList<>();
    private Sender sender;
    private TopicReader reader;
    private Loop reading;

    Trial(Path home, Shape shape, Traffic traffic) throws IOException {
        this.traffic = traffic;
        random = new Random(traffic.seed());
        checker = new Checker(traffic);
        model = new Model(traffic, checker);
        deployment = new Deployment(home, shape, model.address());
    }

    void start(int perSecond, int upTo) throws IOException {
        deployment.start();
        reader = new TopicReader(deployment.cluster(), traffic, checker);
        reading = new Loop("reader", reader::step);
        sender = new Sender(deployment.cluster(), traffic, checker);
        actors.add(new Loop("sender", sender::step));
        if (traffic.replayable() > 0) {
            startReplays();
        }
        sender.pace(perSecond, upTo);
    }

    /** The first inputs fail, the contracts are mended, and those inputs are replayed one by one from then on. */
    private void startReplays() throws IOException {
        sender.pace(Sender.FLAT_OUT, traffic.replayable());
        await("the first inputs have failed", () -> reader.replayable().size() >= traffic.replayable());
        Job.mendContracts(deployment.contracts());
        reading.close();
        await("the late contract has its topic", reader::findTopics);
        reading = new Loop("reader", reader::step);
        List<Replayer.Failure> failures = reader.replayable().stream()
                .sorted(Comparator.comparing(failure -> failure.outcome().input()))
                .toList();
        for (String name : List.of("operator-1", "operator-2")) {
            Replayer replayer = new Replayer(name, deployment, failures, checker);
            replayers.add(replayer);
            actors.add(new Loop(name, replayer::step));
        }
    }

    void startReviewers() {
        for (String name : List.of("reviewer-1", "reviewer-2")) {
            Reviewer reviewer = new Reviewer(name, deployment, traffic, checker);
            reviewers.add(reviewer);
            actors.add(new Loop(name, reviewer::step));
        }
        await("a decision wins", () -> checker.seen("decision won") > 0);
    }

    /** Strikes at a random moment, and gives the time until the backlog and fresh inputs had their outcomes. */
    Duration survive(Fault fault) throws Exception {
        Thread.sleep(random.nextInt(500));
        long healed = fault.strike(this);
        awaitFlow();
        Duration recovery = Duration.ofNanos(System.nanoTime() - healed);
        awaitReady();
        System.out.printf(
                "%-16s caught up in %4.1f s; instances: %d, inputs: %d%n",
                fault, recovery.toMillis() / 1000.0, deployment.instances().size(), sender.sent());
        assertThat(checker.violations()).as("after %s with %s", fault, traffic).isEmpty();
        return recovery;
    }

    /** Ends the traffic, and gives what the checker has found once all is settled, or patience is at an end. */
    List<String> finish() throws IOException {
        actors.forEach(Loop::close);
        for (Reviewer reviewer : reviewers) {
            await("the last decision has its answer", reviewer::finish);
        }
        for (Replayer replayer : replayers) {
            await("the last replay has its verdict", replayer::finish);
        }
        await("every input is on the raw topic", () -> checker.inputs() == sender.sent());
        try {
            await(
                    "all is settled",
                    () -> checker.findings().isEmpty() || !checker.violations().isEmpty());
        } catch (ConditionTimeoutException e) {
            return checker.findings();
        }
        reading.close();
        reader.readToEnd();
        System.out.printf(
                "%s: %d inputs, longest wait %d ms, %s%n",
                traffic, checker.inputs(), checker.longestWait(), checker.seen());
        return checker.findings();
    }

    void awaitFlow() {
        int fresh = sender.sent() + PROOF_OF_FLOW;
        await("records flow", () -> checker.caughtUpTo() >= fresh);
    }

    void awaitReady() {
        for (Instance instance : deployment.instances()) {
            await("every instance is ready", () -> instance.answers("/health/ready", 200));
        }
    }

    void await(String what, Callable<Boolean> done) {
        Awaitility.await(what + ", with " + traffic)
                .atMost(SluiceProcess.PATIENCE)
                .pollInSameThread()
                .until(() -> {
                    deployment.requireAlive();
                    reading.check();
                    actors.forEach(Loop::check);
                    return done.call();
                });
    }

    Instance anyInstance() {
        return deployment.instances().get(random.nextInt(deployment.instances().size()));
    }

    Deployment deployment() {
        return deployment;
    }

    Model model() {
        return model;
    }

    Sender sender() {
        return sender;
    }

    Checker checker() {
        return checker;
    }

    @Override
    public void close() {
        try (model;
                deployment) {
            actors.forEach(Loop::close);
            replayers.forEach(Replayer::close);
            if (sender != null) {
                sender.close();
                reading.close();
                reader.close();
            }
        }
    }
}
