package dev.sluice.app.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.guarantees.Outcome.Place;
import dev.sluice.app.review.ArbiterLine;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.decision.DecisionResult;
import dev.sluice.topology.queue.QueueRecords;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Replays one failure after another, as {@code sluice replay} does: an item over the API, and a dead letter through the
 * arbiter's topic. The clock picks the next, so two of them race for each, and come round to it again.
 */
final class Replayer implements AutoCloseable {
    private static final long TURN_MILLIS = 250;

    record Failure(Outcome outcome, ConsumerRecord<byte[], byte[]> record) {}

    private final String name;
    private final Deployment deployment;
    private final List<Failure> failures;
    private final Checker checker;
    private final Topics topics;
    private final ArbiterLine arbiter;
    private final Random random;
    private int made;

    /** Sent again under the same id until it has a verdict. */
    private volatile Failure open;

    Replayer(String name, Deployment deployment, List<Failure> failures, Checker checker) {
        this.name = name;
        this.deployment = deployment;
        this.failures = failures;
        this.checker = checker;
        topics = deployment.cluster().topics();
        arbiter = ArbiterLine.start(deployment.cluster());
        random = new Random(name.hashCode());
    }

    void step() throws IOException, InterruptedException {
        Thread.sleep(TURN_MILLIS - System.currentTimeMillis() % TURN_MILLIS);
        if (open == null) {
            made++;
            open = failures.get((int) (System.currentTimeMillis() / TURN_MILLIS % failures.size()));
        }
        finish();
    }

    /** Whether no replay is left without a verdict. */
    boolean finish() throws IOException, InterruptedException {
        if (open != null) {
            String id = "replay " + made + " of " + name;
            (open.outcome().place() == Place.DEAD_LETTER ? replayLetter(id) : replayItem(id)).ifPresent(verdict -> {
                DecisionResult result = DecisionResult.of(verdict);
                // The mended contract may not be in force yet, and then a copy of this command may still win.
                if (result != DecisionResult.INVALID) {
                    checker.seeAnswer(verdict.getDecisionId(), result == DecisionResult.WON);
                }
                open = null;
            });
        }
        return open == null;
    }

    @Override
    public void close() {
        arbiter.close();
    }

    private Optional<VerdictEvent> replayLetter(String id) throws InterruptedException {
        var command = QueueRecords.replay(topics, open.record(), id, name, false);
        return Optional.ofNullable(arbiter.ask(Map.of(id, command)).get(id));
    }

    private Optional<VerdictEvent> replayItem(String id) throws IOException, InterruptedException {
        String reviewId = open.outcome().text("review_id");
        String body = "{\"decision_id\": \"%s\", \"review_ids\": [\"%s\"]}".formatted(id, reviewId);
        Optional<HttpResponse<String>> answer = deployment.call(random, "/api/reviews/replay", body);
        if (answer.isEmpty()) {
            return Optional.empty();
        }
        assertThat(answer.get().statusCode()).as(answer.get().body()).isEqualTo(200);
        JsonNode verdict =
                Outcome.JSON.readTree(answer.get().body()).get("verdicts").get(reviewId);
        return Optional.ofNullable(verdict)
                .map(json -> QueueRecords.verdict(json.toString().getBytes(UTF_8)));
    }
}
