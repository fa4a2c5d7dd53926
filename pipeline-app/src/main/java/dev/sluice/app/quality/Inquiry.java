package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.ApiClient;
import dev.sluice.app.client.Connection;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.disk.Disk;
import dev.sluice.app.http.Refusal;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.json.JsonValues;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiFunction;

/** The work of {@code sluice metrics} and {@code sluice gate}. The API and the topic give the same answer. */
final class Inquiry {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int TOO_LITTLE_TRAFFIC = 3;

    private Inquiry() {}

    static void metrics(QualityOptions options, PrintWriter out) throws InterruptedException {
        JsonNode report = ask(options, QualityApi.REPORT, Report::new);
        out.println(options.json ? JsonValues.write(report) : Printout.report(report));
    }

    static int gate(QualityOptions options, PrintWriter out) throws InterruptedException {
        JsonNode comparison;
        try {
            comparison = ask(options, QualityApi.GATE, Gate::new);
        } catch (RuntimeException e) {
            // Exit code 1 would tell a release script that the candidate is worse.
            throw CommandFailure.usage(e instanceof CommandFailure ? String.valueOf(e.getMessage()) : e.toString());
        }
        int exitCode = switch (comparison.path("verdict").asText()) {
            case "no_worse" -> 0;
            case "regression" -> 1;
            case "too_little_traffic" -> TOO_LITTLE_TRAFFIC;
            default -> throw CommandFailure.usage("the answer has no verdict. Check --url.");
        };
        out.println(options.json ? JsonValues.write(comparison) : Printout.gate(comparison));
        return exitCode;
    }

    private static JsonNode ask(
            QualityOptions options, String path, BiFunction<Map<String, String>, Instant, Question> asking)
            throws InterruptedException {
        if (options.url.isGiven() && options.bootstrapServers != null) {
            throw CommandFailure.usage("give --url or --bootstrap-servers, not both");
        }
        Settings settings = options.settings.load();
        boolean fromTopic = options.bootstrapServers != null
                || (settings.isSet(Catalog.BOOTSTRAP_SERVERS) && !settings.isSet(Catalog.SERVICE_URL));
        if (!fromTopic) {
            return new ApiClient(settings).call(path, options.query, null);
        }
        try {
            Question question = asking.apply(options.query, Instant.now());
            return askTopic(Connection.to(settings), question);
        } catch (Refusal e) {
            throw CommandFailure.usage(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode askTopic(Cluster cluster, Question question) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("sluice-metrics");
        try (Archivist archivist = new Archivist(cluster, folder, question.from())) {
            Archive archive = archivist
                    .current(PATIENCE)
                    .orElseThrow(() -> CommandFailure.failed("reading %s took over %d minutes. Give --url instead."
                            .formatted(cluster.topics().metrics(), PATIENCE.toMinutes())));
            archivist.unreadable().ifPresent(record -> {
                throw CommandFailure.usage("the figures would be partial. Cannot read " + record);
            });
            return question.answer(archive);
        } finally {
            Disk.erase(folder);
        }
    }
}
