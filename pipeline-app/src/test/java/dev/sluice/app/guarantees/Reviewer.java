package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Decides recent items at any instance. Two of them often want the same item, and many items are left pending. */
final class Reviewer {
    private final String name;
    private final Deployment deployment;
    private final Traffic traffic;
    private final Checker checker;
    private final Random random;
    private int made;

    /** Sent again until Sluice can tell, as a client should. */
    private volatile Decision open;

    private record Decision(String id, String reviewId, String body, boolean valid) {}

    Reviewer(String name, Deployment deployment, Traffic traffic, Checker checker) {
        this.name = name;
        this.deployment = deployment;
        this.traffic = traffic;
        this.checker = checker;
        random = new Random(traffic.seed() + name.hashCode());
    }

    void step() throws IOException, InterruptedException {
        if (open == null) {
            open = choose().orElse(null);
        }
        finish();
        Thread.sleep(100);
    }

    /** Whether no decision is left without an answer. */
    boolean finish() throws InterruptedException {
        if (open != null) {
            deployment
                    .call(random, "/api/reviews/" + open.reviewId() + "/decision", open.body())
                    .ifPresent(answer -> {
                        assertThat(answer.statusCode()).as(answer.body()).isIn(open.valid() ? 200 : 422, 409);
                        checker.seeAnswer(open.id(), answer.statusCode() == 200);
                        open = null;
                    });
        }
        return open == null;
    }

    private Optional<Decision> choose() throws IOException, InterruptedException {
        Optional<HttpResponse<String>> page =
                deployment.call(random, "/api/reviews?contract=order&limit=3&newer_than=20s", null);
        if (page.isEmpty()) {
            return Optional.empty();
        }
        assertThat(page.get().statusCode()).as(page.get().body()).isEqualTo(200);
        JsonNode item = Outcome.JSON.readTree(page.get().body()).get("items").get(random.nextInt(3));
        if (item == null) {
            return Optional.empty();
        }
        Job job = traffic.job(Job.numberOf(item.get("request_id").asText()));
        String approve = "\"approve\", \"payload\": ";
        int choice = random.nextInt(5);
        String action = List.of(
                        approve + job.document(job.version(), Job.MAX_AMOUNT + 1),
                        approve + job.document(job.version(), job.approvedAmount()),
                        approve + job.document(job.version(), job.approvedAmount()),
                        "\"reject\"",
                        "\"regenerate\"")
                .get(choice);
        String id = "decision " + ++made + " of " + name;
        String body = "{\"decision_id\": \"%1$s\", \"comment\": \"%1$s\", \"action\": %2$s}".formatted(id, action);
        return Optional.of(new Decision(id, item.get("review_id").asText(), body, choice > 0));
    }
}
