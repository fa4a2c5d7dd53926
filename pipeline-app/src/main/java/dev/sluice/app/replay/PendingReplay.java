package dev.sluice.app.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.client.ApiClient;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.topology.queue.QueueRecords;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Replays the pending items that match, in pages,  over the HTTP API. */
final class PendingReplay {
    /** Few enough for the arbiter to judge within the API's patience. */
    private static final int PAGE = 200;

    /** Each page waits for a commit, which several can share. */
    private static final int PAGES_AT_ONCE = 6;

    private PendingReplay() {}

    static void run(Settings settings, ReplayCommand options, Report report) throws InterruptedException {
        options.filters.requireReasonAmong(Reason.values());
        ApiClient api = new ApiClient(settings);
        Map<String, String> query = options.filters.query();
        query.put("limit", String.valueOf(PAGE));
        ExecutorService senders = Executors.newFixedThreadPool(PAGES_AT_ONCE);
        Deque<Sent> underWay = new ArrayDeque<>();
        try {
            JsonNode page;
            do {
                page = api.call("/api/reviews", query, null);
                JsonNode items = page.path("items");
                if (!items.isEmpty()) {
                    underWay.add(new Sent(items, senders.submit(() -> replay(api, items, options.dryRun))));
                }
                query.put("cursor", page.path("next").asText());
                while (underWay.size() >= (page.hasNonNull("next") ? PAGES_AT_ONCE : 1)) {
                    underWay.remove().addTo(report);
                }
            } while (page.hasNonNull("next"));
        } finally {
            senders.shutdownNow();
        }
    }

    private static JsonNode replay(ApiClient api, JsonNode items, boolean dryRun) throws InterruptedException {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("decision_id", UUID.randomUUID().toString());
        body.putArray("review_ids")
                .addAll(items.valueStream().map(item -> item.path("review_id")).toList());
        return api.call("/api/reviews/replay", Map.of("dry_run", String.valueOf(dryRun)), body)
                .path("verdicts");
    }

    private record Sent(JsonNode items, Future<JsonNode> answer) {
        void addTo(Report report) throws InterruptedException {
            JsonNode verdicts;
            try {
                verdicts = answer.get();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            }
            for (JsonNode item : items) {
                String reviewId = item.path("review_id").asText();
                JsonNode verdict = verdicts.path(reviewId);
                report.add(
                        item.path("request_id").asText(),
                        reviewId,
                        verdict.isObject()
                                ? QueueRecords.verdict(JsonValues.write(verdict).getBytes(UTF_8))
                                : null);
            }
        }
    }
}
