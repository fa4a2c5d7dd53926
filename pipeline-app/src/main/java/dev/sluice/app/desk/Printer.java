package dev.sluice.app.desk;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.cli.Terminal;
import dev.sluice.engine.json.JsonValues;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;

/** Shows the API's answers, for people or as JSON Lines. */
record Printer(PrintWriter out, boolean json) {
    private static final String ROW = "%-41s  %-16s  %-18s  %4s  %-10s  %s";

    void entries(JsonNode items, boolean first) {
        if (first && !json && !items.isEmpty()) {
            line(ROW.formatted("REVIEW_ID", "REQUEST_ID", "CONTRACT", "AGE", "STATUS", "WHY"));
        }
        for (JsonNode item : items) {
            line(
                    json
                            ? JsonValues.write(item)
                            : ROW.formatted(
                                    text(item, "/review_id"),
                                    text(item, "/request_id"),
                                    contract(item),
                                    age(Instant.parse(text(item, "/created_at"))),
                                    text(item, "/status"),
                                    JsonValues.excerpt(
                                            text(item, "/reason") + ": " + text(item, "/errors/0/message"))));
        }
    }

    void endOfList(int shown, boolean more) {
        if (more) {
            System.err.println("There are more than these " + shown + ". --limit 0 shows them all.");
        } else if (shown == 0 && !json) {
            line("No items match.");
        }
    }

    void item(JsonNode item) {
        if (json) {
            line(JsonValues.write(item));
            return;
        }
        line("Item      " + text(item, "/review_id"));
        line("Request   " + text(item, "/request_id"));
        line("Contract  " + contract(item));
        line("Model     " + text(item, "/model") + ", prompt " + text(item, "/prompt_version"));
        line("Reason    " + text(item, "/reason"));
        line("Status    " + text(item, "/status")
                + (item.hasNonNull("claim") ? ", claimed by " + text(item, "/claim/by") : "")
                + (item.path("approvable").asBoolean() ? "; may be approved as it stands" : ""));
        errors("Errors", item.path("errors"));
        block("Output", item.path("output"));
        block("Best reading", item.path("best_reading_text"));
        block("The model's attempt", item.path("attempt_text"));
        errors("Why the attempt was refused", item.at("/repair/errors"));
        block("Delivered", item.path("payload_text"));
        heading("Trail");
        for (JsonNode step : item.path("trail")) {
            line("  " + text(step, "/at") + "  " + text(step, "/event")
                    + (step.hasNonNull("by") ? " by " + text(step, "/by") : "")
                    + (step.hasNonNull("comment") ? ": " + text(step, "/comment") : ""));
        }
        line("");
    }

    void decided(JsonNode answer) {
        line(json ? JsonValues.write(answer) : text(answer, "/review_id") + " " + text(answer, "/status"));
    }

    /** In JSON, what could steer a terminal stands only in strings, where its escape means the same. */
    void line(String text) {
        out.println(Terminal.printable(text));
    }

    private void errors(String title, JsonNode errors) {
        if (!errors.isEmpty()) {
            heading(title);
            errors.forEach(error -> line("  " + text(error, "/code") + ": " + text(error, "/message")));
        }
    }

    private void heading(String title) {
        line("");
        line(title);
    }

    /** The margin keeps a model's text from passing for a line of ours. */
    private void block(String title, JsonNode text) {
        if (text.isTextual()) {
            heading(title);
            text.textValue().lines().forEach(line -> line("  | " + line.replace("\t", "    ")));
        }
    }

    private static String contract(JsonNode item) {
        return text(item, "/schema/name") + ":" + text(item, "/schema/version");
    }

    private static String age(Instant since) {
        long seconds = Math.max(0, Duration.between(since, Instant.now()).toSeconds());
        if (seconds < 3_600) {
            return seconds < 60 ? seconds + "s" : seconds / 60 + "m";
        }
        return seconds < 86_400 ? seconds / 3_600 + "h" : seconds / 86_400 + "d";
    }

    private static String text(JsonNode json, String pointer) {
        return json.at(pointer).asText("");
    }
}
