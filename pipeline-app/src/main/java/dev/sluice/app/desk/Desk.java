package dev.sluice.app.desk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.ApiClient;
import dev.sluice.app.input.InputFile;
import dev.sluice.engine.event.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The work of {@code sluice review}. */
final class Desk {
    private static final String REVIEWS = "/api/reviews";
    private static final Pattern REVIEW_ID = Pattern.compile("[0-9a-f]{24}-[\\w-]{16,}");

    private final ApiClient api;
    private final PrintWriter out;
    private final Printer printer;

    Desk(ApiClient api, PrintWriter out, boolean json) {
        this.api = api;
        this.out = out;
        this.printer = new Printer(out, json);
    }

    void list(Map<String, String> filters, int limit) throws InterruptedException {
        Map<String, String> query = new HashMap<>(filters);
        int shown = 0;
        boolean more;
        do {
            query.put("limit", String.valueOf(limit - shown));
            JsonNode page = api.call(REVIEWS, query, null);
            printer.entries(page.path("items"), shown == 0);
            shown += page.path("items").size();
            more = page.hasNonNull("next");
            query.put("cursor", page.path("next").asText());
        } while (more && shown < limit && !out.checkError());
        printer.endOfList(shown, more);
    }

    void show(String id) throws InterruptedException {
        if (REVIEW_ID.matcher(id).matches()) {
            printer.item(api.call(REVIEWS + "/" + id, Map.of(), null));
        } else {
            itemsOfRequest(id).forEach(printer::item);
        }
    }

    void decide(String id, String action, @Nullable String payload, @Nullable String comment)
            throws InterruptedException {
        JsonNode decision = JsonNodeFactory.instance
                .objectNode()
                .put("action", action)
                .put("payload_text", payload == null ? null : read(new InputFile(payload)))
                .put("comment", comment)
                .put("decision_id", UUID.randomUUID().toString());
        printer.decided(api.call(REVIEWS + "/" + reviewIdFor(id) + "/decision", Map.of(), decision));
    }

    /** An item that is refused does not keep the others from their decision. A wrong token or address ends it at once. */
    void decideEach(List<String> ids, String action, @Nullable String comment) throws InterruptedException {
        List<String> refusals = new ArrayList<>();
        for (String id : ids) {
            try {
                decide(id, action, null, comment);
            } catch (CommandFailure e) {
                if (e.isUsage()) {
                    throw e;
                }
                refusals.add(id + ": " + e.getMessage());
            }
        }
        if (!refusals.isEmpty()) {
            throw CommandFailure.failed(String.join("\n", refusals));
        }
    }

    void export(Map<String, String> filters) throws InterruptedException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(api.open(REVIEWS + "/export", filters, null), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                printer.line(line);
                if (out.checkError()) {
                    throw CommandFailure.failed("cannot write the export");
                }
            }
        } catch (IOException e) {
            throw api.broken(e);
        }
    }

    /** A request id will do only where it leaves no doubt. */
    private String reviewIdFor(String id) throws InterruptedException {
        if (REVIEW_ID.matcher(id).matches()) {
            return id;
        }
        List<JsonNode> items = itemsOfRequest(id);
        List<JsonNode> pending = items.stream()
                .filter(item -> item.path("status").asText().equals("pending"))
                .filter(item -> item.path("kind").asText().equals("review"))
                .toList();
        if (pending.size() > 1) {
            throw CommandFailure.usage("the request %s has several pending items. Name one: %s"
                    .formatted(
                            id,
                            pending.stream()
                                    .map(item -> item.path("review_id").asText())
                                    .collect(Collectors.joining(", "))));
        }
        return ApiClient.encode(
                (pending.isEmpty() ? items : pending).get(0).path("review_id").asText());
    }

    private List<JsonNode> itemsOfRequest(String requestId) throws InterruptedException {
        JsonNode items =
                api.call("/api/trail", Map.of("request_id", requestId), null).path("items");
        if (items.isEmpty()) {
            throw CommandFailure.failed("the queue has no item with the review_id or request_id " + requestId);
        }
        return items.valueStream().toList();
    }

    private static String read(InputFile file) {
        try {
            byte[] bytes = file.read(Limits.MAX_EVENT_BYTES);
            if (bytes.length > Limits.MAX_EVENT_BYTES) {
                throw CommandFailure.usage(file.name() + " is over the limit of " + Limits.MAX_EVENT_BYTES + " bytes");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw CommandFailure.usage(file.name() + " is not in UTF-8; save it as that");
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
