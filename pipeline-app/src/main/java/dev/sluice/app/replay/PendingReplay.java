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
import java.util.Map;
import java.util.UUID;

/** Replays the pending items that match, a page at a time, over the HTTP API. */
final class PendingReplay {
    /** Few enough for the arbiter to judge within the API's patience. */
    private static final int PAGE = 200;

    private PendingReplay() {}

    static void run(Settings settings, ReplayCommand options, Report report) throws InterruptedException {
        options.filters.requireReasonAmong(Reason.values());
        ApiClient api = new ApiClient(settings);
        Map<String, String> query = options.filters.query();
        query.put("limit", String.valueOf(PAGE));
        JsonNode page;
        do {
            page = api.call("/api/reviews", query, null);
            replay(api, page.path("items"), options.dryRun, report);
            query.put("cursor", page.path("next").asText());
        } while (page.hasNonNull("next"));
    }

    private static void replay(ApiClient api, JsonNode items, boolean dryRun, Report report)
            throws InterruptedException {
        if (items.isEmpty()) {
            return;
        }
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("decision_id", UUID.randomUUID().toString());
        body.putArray("review_ids")
                .addAll(items.valueStream().map(item -> item.path("review_id")).toList());
        JsonNode verdicts = api.call("/api/reviews/replay", Map.of("dry_run", String.valueOf(dryRun)), body)
                .path("verdicts");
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
