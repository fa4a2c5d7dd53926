package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path home;

    private final int httpPort = Loopback.freePort();

    @BeforeEach
    void writeContract() throws IOException {
        Path folder = Files.createDirectories(home.resolve("contracts/note"));
        Files.writeString(folder.resolve("v1.schema.json"), "{\"type\": \"object\", \"required\": [\"n\"]}");
    }

    @Test
    void runGivesEveryRecordOneOutcomeAtFullSize() throws Exception {
        String cluster = " --set topics.prefix=full --bootstrap-servers " + SharedBroker.bootstrapServers();
        String big = "x".repeat(2 * 1024 * 1024);
        Files.write(
                home.resolve("in.jsonl"),
                List.of(event("valid", "{\"n\": \"" + big + "\"}"), "{\"request_id\": \"junk\"}", event("held", big)));
        try (SluiceProcess run =
                new SluiceProcess(home, "run --contracts contracts --http-port " + httpPort + cluster)) {
            run.awaitOutput("Sluice is ready");
            assertThat(status("/health/ready")).isEqualTo(200);
            completed(home, "publish in.jsonl" + cluster, 0);
            awaitTotal(2, cluster);
            assertThat(outcomes(cluster))
                    .containsExactlyInAnyOrder("valid validated", "junk dead_letter", "held review");
            assertThat(tail("--request-id held" + cluster))
                    .singleElement()
                    .satisfies(line -> assertThat(line.get("output").asText()).hasSameSizeAs(big));
            run.stop();
            assertThat(run.err()).doesNotContain("ERROR", "xxx");
        }
    }

    @Test
    void runReloadsContractsAndPublishesCopies() throws Exception {
        String cluster = " --set topics.prefix=reload --bootstrap-servers " + SharedBroker.bootstrapServers();
        Path folder = home.resolve("contracts/note");
        String second =
                "{\"request_id\": \"%s\", \"schema\": {\"name\": \"note\", \"version\": 2}, \"output\": \"{count: %d}\"}";
        Files.write(home.resolve("in.jsonl"), List.of(second.formatted("small", 1), second.formatted("large", 10)));
        try (SluiceProcess run = new SluiceProcess(
                home, "run --contracts contracts --set contract_grace=5m --http-port " + httpPort + cluster)) {
            run.awaitOutput("Sluice is ready");
            completed(home, "publish in.jsonl" + cluster, 0);
            Files.writeString(folder.resolve("v1.yaml"), "rules: [");
            Files.writeString(folder.resolve("down.jslt"), "{\"n\": .count}");
            Files.writeString(
                    folder.resolve("v2.yaml"),
                    "rules: [{id: few, require: payload.count < 10, message: too many}]\nconvert: {v1: down.jslt}");
            Files.writeString(folder.resolve("v2.schema.json"), "{\"type\": \"object\"}");
            awaitTotal(2, cluster);
            assertThat(tail("--json" + cluster))
                    .extracting(line -> line.path("request_id").asText() + " "
                            + line.at("/schema/version").asText() + " "
                            + line.path("outcome").asText())
                    .containsExactlyInAnyOrder("small v2 validated", "small v1 validated", "large v2 review");
            run.stop();
            assertThat(run.err()).contains("the last good version", "note/v1.yaml:1: not valid YAML");
        }
    }

    @Test
    void runListsTheTopicsThatItCannotCreate() throws Exception {
        String arguments =
                "run --contracts contracts --set topics.prefix=refused --set topics.replication_factor=3 --http-port %d --bootstrap-servers %s"
                        .formatted(httpPort, SharedBroker.bootstrapServers());
        assertThat(completed(home, arguments, 2).err()).contains("refused.raw", "refused.validated.note.v1");
    }

    @Test
    void runReportsFaultyKafkaSettingsWithTheRest() throws Exception {
        assertThat(completed(home, "run --set kafka.linger.ms=soon --set threads=0", 2)
                        .err())
                .contains("kafka.linger.ms must be", "threads must be", "contracts is not set");
    }

    @Test
    void devKeepsOutcomesAndCountsThroughACrash() throws Exception {
        String dev = "dev --contracts contracts --http-port " + httpPort + " --kafka-port " + Loopback.freePort();
        List<String> events = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            events.add(event("r" + i, i % 3 == 0 ? "{}" : "{\"n\": 1}"));
            expected.add("r" + i + (i % 3 == 0 ? " review" : " validated"));
        }
        Files.write(home.resolve("in.jsonl"), events);
        try (SluiceProcess first = new SluiceProcess(home, dev)) {
            first.awaitOutput("Sluice is ready");
            assertThat(completed(home, dev, 2).err()).contains("another Sluice is using");
            completed(home, "publish in.jsonl", 0);
        }
        assertThat(completed(home, "tail", 2).err()).contains("no `sluice dev` is running");
        try (SluiceProcess second = new SluiceProcess(home, dev)) {
            await().atMost(SluiceProcess.PATIENCE).ignoreExceptions().until(() -> status("/health/live") == 200);
            assertThat(status("/health/ready")).isEqualTo(503);
            second.awaitOutput("Sluice is ready");
            awaitTotal(3000, "");
            assertThat(outcomes("")).containsExactlyInAnyOrderElementsOf(expected);
            second.stop();
        }
    }

    private void awaitTotal(long total, String cluster) {
        await().atMost(SluiceProcess.PATIENCE).until(() -> {
            Map<String, Long> latest = new HashMap<>();
            tail("metrics" + cluster)
                    .forEach(line -> latest.put(
                            line.get("window_start") + " " + line.get("schema_name"),
                            line.get("total").asLong()));
            return latest.values().stream().mapToLong(Long::longValue).sum() == total;
        });
    }

    private List<String> outcomes(String cluster) throws Exception {
        return tail("--json" + cluster).stream()
                .map(line -> line.get("request_id").asText() + " "
                        + line.get("outcome").asText())
                .toList();
    }

    private List<JsonNode> tail(String arguments) throws Exception {
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(
                        completed(home, "tail --no-follow " + arguments, 0).out())
                .readAll();
    }

    private int status(String path) throws Exception {
        URI uri = URI.create("http://" + Loopback.address(httpPort) + path);
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(uri).build(), BodyHandlers.discarding())
                .statusCode();
    }

    private static String event(String requestId, String output) throws IOException {
        return JSON.writeValueAsString(
                Map.of("request_id", requestId, "schema", Map.of("name", "note", "version", 1), "output", output));
    }
}
