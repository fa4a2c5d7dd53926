package dev.sluice.app.review;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.http.Refusal;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.topology.queue.ItemKind;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The requests that change nothing. */
record Lookups(Replica replica, Checks checks) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int DEFAULT_PAGE = 50;
    private static final int MAX_PAGE = 1_000;
    private static final int MAX_TRAIL_ITEMS = 50;

    ObjectNode list(Context request) throws InterruptedException {
        Map<String, String> query = queryOf(request);
        String limitText = Objects.requireNonNullElse(query.remove("limit"), String.valueOf(DEFAULT_PAGE));
        String cursor = Objects.requireNonNullElse(query.remove("cursor"), "");
        if (!limitText.matches("0*[1-9]\\d{0,17}")) {
            throw Refusal.badRequest("limit must be a whole number, 1 or more.");
        }
        if (!cursor.matches("([0-9a-f]{16}[\\w-]+)?")) {
            throw Refusal.badRequest("cursor must be the `next` of an earlier page.");
        }
        int limit = (int) Math.min(Long.parseLong(limitText), MAX_PAGE);
        Filter filter = new Filter(query, Instant.now());
        Index index = replica.current();
        List<Row> rows = index.page(filter, cursor, limit + 1);
        ObjectNode page = NODES.objectNode();
        ArrayNode items = page.putArray("items");
        rows.stream()
                .limit(limit)
                .forEach(row -> itemOf(index, row, filter).map(Views::entry).ifPresent(items::add));
        return page.put("next", rows.size() > limit ? rows.get(limit - 1).position() : null);
    }

    ObjectNode summary(Context request) throws InterruptedException {
        Filter filter = new Filter(queryOf(request), Instant.now());
        return Summary.of(replica.current(), filter, Instant.now());
    }

    ObjectNode item(String reviewId) throws InterruptedException {
        return Views.whole(find(reviewId), checks);
    }

    /** Runs at each key press, and needs only what never changes, so it catches up only for an item that it lacks. */
    ObjectNode check(String reviewId, Draft draft) throws InterruptedException {
        Optional<QueueItem> known = replica.recent().flatMap(index -> index.item(reviewId));
        return Views.check((known.isPresent() ? known.get() : find(reviewId)).getReview(), draft, checks);
    }

    ObjectNode trail(Context request) throws InterruptedException {
        String requestId = queryOf(request).get("request_id");
        if (requestId == null) {
            throw Refusal.badRequest("Give a request_id.");
        }
        Index index = replica.current();
        ObjectNode trail = NODES.objectNode();
        ArrayNode items = trail.putArray("items");
        for (ItemKind kind : ItemKind.values()) {
            Filter filter = new Filter(
                    Map.of("request_id", requestId, "kind", kind.code(), "status", Filter.ALL), Instant.now());
            index.page(filter, "", MAX_TRAIL_ITEMS)
                    .forEach(row -> index.item(row).ifPresent(item -> items.add(Views.whole(item, checks))));
        }
        return trail;
    }

    ObjectNode contract(ContractId id) {
        Contract contract = checks.contracts().get().find(id);
        if (contract == null) {
            throw Refusal.notFound("There is no contract " + id + ".");
        }
        ObjectNode json = NODES.objectNode().put("name", id.name()).put("version", id.version());
        Views.putDocument(json, "schema", JsonValues.write(contract.root().json()));
        return json;
    }

    /** Holds one item at a time, and nothing of the index while the client reads. */
    void export(Context request) throws InterruptedException, IOException {
        Map<String, String> query = queryOf(request);
        query.putIfAbsent("status", Filter.DECIDED);
        Filter filter = new Filter(query, Instant.now());
        Index index = replica.current();
        request.contentType("application/x-ndjson");
        JsonGenerator out = PlainJson.generator(request.res().getOutputStream());
        List<Row> rows = index.page(filter, "", MAX_PAGE);
        while (!rows.isEmpty()) {
            for (Row row : rows) {
                Optional<QueueItem> item = itemOf(index, row, filter);
                if (item.isPresent()) {
                    Views.export(out, item.get());
                }
            }
            rows = index.page(filter, rows.get(rows.size() - 1).position(), MAX_PAGE);
        }
        out.flush();
    }

    private QueueItem find(String reviewId) throws InterruptedException {
        return replica.current().item(reviewId).orElseThrow(ReviewApi::noSuchItem);
    }

    /** The item may have been decided since its row was read. */
    private static Optional<QueueItem> itemOf(Index index, Row row, Filter filter) {
        return index.item(row).filter(item -> filter.wants(item.getStatus().equals(Facets.PENDING)));
    }

    /** A form sends a blank for a filter that is not set. */
    private static Map<String, String> queryOf(Context request) {
        Map<String, String> query = new HashMap<>();
        request.queryParamMap().forEach((name, values) -> {
            if (values.size() != 1) {
                throw Refusal.badRequest("Give " + name + " once, with a value that is URL-encoded.");
            }
            if (!values.get(0).isEmpty()) {
                query.put(name, values.get(0));
            }
        });
        return query;
    }
}
