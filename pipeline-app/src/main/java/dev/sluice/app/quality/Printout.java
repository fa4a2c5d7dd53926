package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.cli.Terminal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The API's answers for a terminal. */
final class Printout {
    private static final List<String> COLUMNS =
            List.of("total", "parsed", "valid", "repair", "repair ok", "review", "retries", "tokens", "repair tokens");
    private static final int FAULTS_SHOWN = 5;

    private Printout() {}

    static String report(JsonNode report) {
        List<String> lines = new ArrayList<>(List.of(scope(report), ""));
        JsonNode all = report.path("overall");
        List<String> by = report.path("by").valueStream().map(JsonNode::asText).toList();
        List<String> labels = by.isEmpty() ? List.of("") : by;
        if (report.path("rows").isEmpty()) {
            lines.add("No responses in this period. Try a longer --since, or fewer filters.");
        } else {
            List<List<String>> table = new ArrayList<>(List.of(concat(labels, COLUMNS)));
            report.path("rows")
                    .forEach(row -> table.add(concat(
                            labels.stream()
                                    .map(name -> row.path(name).asText("all"))
                                    .toList(),
                            cells(row))));
            if (report.path("rows").size() > 1) {
                table.add(concat(concat(List.of("all"), Collections.nCopies(labels.size() - 1, "")), cells(all)));
            }
            lines.addAll(align(table, labels.size()));
        }
        List<List<String>> details = details(all);
        if (!details.isEmpty()) {
            lines.add("");
            lines.addAll(align(details, 2));
        }
        return text(lines);
    }

    static String gate(JsonNode comparison) {
        String baseline = comparison.at("/baseline/name").asText();
        String candidate = comparison.at("/candidate/name").asText();
        List<String> lines = new ArrayList<>(List.of(scope(comparison), ""));
        List<List<String>> table = new ArrayList<>();
        String weighted = comparison.path("adjusted_for_mix").asBoolean() ? ", weighted" : "";
        table.add(List.of("", baseline + weighted + " (95% interval)", candidate + " (95% interval)", "p-value", ""));
        table.add(List.of(
                "responses",
                number(comparison.at("/baseline/total")),
                number(comparison.at("/candidate/total")),
                "",
                ""));
        for (JsonNode rate : comparison.path("rates")) {
            table.add(List.of(
                    rate.path("rate").asText(),
                    estimate(rate.path("baseline")),
                    estimate(rate.path("candidate")),
                    rate.path("p_value").asDouble(1) < 0.0001 ? "<0.0001" : format("%.4f", rate.path("p_value"), 1),
                    rate.path("regression").asBoolean() ? "worse" : ""));
        }
        lines.addAll(align(table, 3));
        if (!comparison.path("faults_that_grew").isEmpty()) {
            List<List<String>> faults = new ArrayList<>(List.of(List.of("Faults that grew", "", baseline, candidate)));
            comparison
                    .path("faults_that_grew")
                    .forEach(fault -> faults.add(List.of(
                            fault.path("list").asText().replace('_', ' ').replaceFirst("s$", ""),
                            fault.path("name").asText(),
                            percent(fault.path("baseline")),
                            percent(fault.path("candidate")))));
            lines.add("");
            lines.addAll(align(faults, 2));
        }
        lines.add("");
        comparison.path("notes").forEach(note -> lines.add(note.asText()));
        lines.add(
                switch (comparison.path("verdict").asText()) {
                    case "no_worse" -> "Pass: " + candidate + " is no worse than " + baseline + ".";
                    case "regression" -> "Regression: " + candidate + " is worse than " + baseline + ".";
                    default -> "Too little traffic to say whether " + candidate + " is worse than " + baseline + ".";
                });
        return text(lines);
    }

    private static List<String> cells(JsonNode row) {
        return List.of(
                number(row.path("total")),
                percent(row.path("json_parse_rate")),
                percent(row.path("schema_valid_rate")),
                percent(row.path("auto_repair_rate")),
                percent(row.path("repair_success_rate")),
                percent(row.path("manual_review_rate")),
                format("%.3f", row.path("average_retry_count"), 1),
                tokens(row, ""),
                tokens(row, "repair_"));
    }

    private static List<List<String>> details(JsonNode all) {
        List<List<String>> details = new ArrayList<>();
        for (String list : List.of("failure_reasons", "failing_fields", "repair_kinds")) {
            details.add(List.of(
                    list.replace('_', ' '),
                    all.path(list)
                            .valueStream()
                            .limit(FAULTS_SHOWN)
                            .map(fault -> fault.path("name").asText() + " " + number(fault.path("count")))
                            .collect(Collectors.joining(", "))));
        }
        details.add(List.of("decisions", counts(all, "approved", "rejected", "sent_back", "replayed")));
        if (all.hasNonNull("audit_accuracy")) {
            String marks = counts(all, "audited_right", "audited_wrong");
            details.add(List.of("audit accuracy", percent(all.path("audit_accuracy")) + " (" + marks + ")"));
        }
        if (all.path("dead_letters").asLong() > 0) {
            details.add(List.of("dead letters", number(all.path("dead_letters"))));
        }
        details.removeIf(line -> line.get(1).isEmpty());
        return details;
    }

    private static String counts(JsonNode all, String... names) {
        return Stream.of(names)
                .filter(name -> all.path(name).asLong() > 0)
                .map(name -> name.replace('_', ' ') + " " + number(all.path(name)))
                .collect(Collectors.joining(", "));
    }

    private static String scope(JsonNode answer) {
        StringBuilder scope = new StringBuilder("From " + time(answer.path("from")) + " to " + time(answer.path("to")));
        answer.path("filters").forEachEntry((name, value) -> scope.append(", " + name + " " + value.asText()));
        return scope.toString();
    }

    /** The first columns are set to the left, and the rest to the right. */
    private static List<String> align(List<List<String>> table, int left) {
        List<List<String>> shown = table.stream()
                .map(row -> row.stream().map(Terminal::printable).toList())
                .toList();
        int[] widths = new int[shown.get(0).size()];
        shown.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
        return shown.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(i -> {
                            String gap = " ".repeat(widths[i] - row.get(i).length());
                            return i < left ? row.get(i) + gap : gap + row.get(i);
                        })
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static String text(List<String> lines) {
        return lines.stream().map(Terminal::printable).collect(Collectors.joining(System.lineSeparator()));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static String estimate(JsonNode rate) {
        return rate.isObject()
                ? "%s (%s to %s)"
                        .formatted(percent(rate.path("value")), percent(rate.path("low")), percent(rate.path("high")))
                : "-";
    }

    private static String tokens(JsonNode row, String kind) {
        return String.format(
                Locale.ROOT,
                "%,d",
                row.path(kind + "input_tokens").asLong()
                        + row.path(kind + "output_tokens").asLong());
    }

    private static String time(JsonNode instant) {
        return Instant.parse(instant.asText()).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String number(JsonNode count) {
        return format("%,.0f", count, 1);
    }

    private static String percent(JsonNode rate) {
        return format("%.1f%%", rate, 100);
    }

    private static String format(String pattern, JsonNode value, int scale) {
        return value.isNumber() ? String.format(Locale.ROOT, pattern, scale * value.asDouble()) : "-";
    }
}
