package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.PATIENCE;
import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.EmbeddedBroker;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.provider.ScriptedProvider.Response;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ID = Pattern.compile("job\\d+");

    @TempDir
    Path home;

    private final ScriptedProvider model = new ScriptedProvider().answer(RepairIT::mended);
    private final Map<String, List<String>> outcomes = new HashMap<>();

    private Cluster cluster;
    private Consumer<byte[], byte[]> reader;

    @BeforeEach
    void writeContract() throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/note")).resolve("v1.schema.json"),
                "{\"type\": \"object\", \"properties\": {\"tag\": {\"type\": \"string\"}}, \"required\": [\"tag\"]}");
    }

    @AfterEach
    void stop() {
        model.close();
        if (reader != null) {
            reader.close();
        }
    }

    @Test
    void keepsPauseAndBudgetAcrossInstancesAndABrokerOutage() throws Exception {
        int kafkaPort = Loopback.freePort();
        int httpPort = Loopback.freePort();
        EmbeddedBroker broker = EmbeddedBroker.start(home.resolve("kafka"), kafkaPort);
        connect(broker.bootstrapServers(), "shared");
        try (SluiceProcess first = run("one", Loopback.freePort())) {
            first.awaitOutput("Sluice is ready");
            assertThat(repair("pause")).contains("is paused");
            assertThat(outcomeOf(1)).isEqualTo("repair_paused");
            assertThat(repair("resume")).contains("is not paused");
            try (SluiceProcess second = run("two", httpPort)) {
                second.awaitOutput("Sluice is ready");
                model.answer(request -> mended(request).after(Duration.ofSeconds(1)));
                publish(2, 3);
                await().atMost(PATIENCE).until(() -> called().contains("job2"));
                first.stop();
                awaitOutcomes(2);
                assertThat(outcomes.get("job2")).containsExactly("model_repair");
                assertThat(outcomeOf(3)).isEqualTo("model_repair");
                assertThat(repair("pause")).contains("Instances with a provider: 1", ": 240 of 5000000");

                broker.close();
                await().atMost(PATIENCE).until(() -> readiness(httpPort).equals("503 {\"status\":\"no_broker\"}"));
                broker = EmbeddedBroker.start(home.resolve("kafka"), kafkaPort);
                await().atMost(PATIENCE).until(() -> readiness(httpPort).startsWith("200"));
                assertThat(outcomeOf(4)).isEqualTo("repair_paused");
                repair("resume");
                assertThat(outcomeOf(5)).isEqualTo("model_repair");
                assertThat(first.err() + second.err()).doesNotContain(ScriptedProvider.KEY);
            }
            assertThat(called()).containsExactly("job2", "job3", "job5");
            reader.close();
        } finally {
            broker.close();
        }
    }

    private static Response mended(ScriptedProvider.Request request) {
        return Response.reply("{\"tag\": \"" + idIn(request) + "\"}");
    }

    private static String idIn(ScriptedProvider.Request request) {
        return ID.matcher(request.body().toString())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private List<String> called() {
        return model.requests().stream().map(RepairIT::idIn).toList();
    }

    private void connect(String servers, String prefix) {
        cluster = Cluster.at(servers, Settings.load(null, Map.of(), Map.of("topics.prefix", prefix)));
    }

    private String flags() {
        return " --bootstrap-servers %s --set topics.prefix=%s"
                .formatted(cluster.bootstrapServers(), cluster.topics().prefix());
    }

    private SluiceProcess run(String dataDir, int httpPort) throws IOException {
        String provider =
                " --set repair.provider=openai --set repair.model=m --set repair.base_url=%s/v1 --set repair.api_key=%s"
                        .formatted(model.address(), ScriptedProvider.KEY);
        return new SluiceProcess(
                home,
                "run --contracts contracts --set topics.partitions=2 --data-dir " + dataDir + " --http-port " + httpPort
                        + flags() + provider);
    }

    private String repair(String action) throws Exception {
        return completed(home, "repair " + action + flags(), 0).out();
    }

    private void publish(int from, int to) throws IOException {
        try (var producer = cluster.producer()) {
            for (int i = from; i < to; i++) {
                Map<String, Object> event = Map.of(
                        "request_id",
                        "job" + i,
                        "schema",
                        Map.of("name", "note", "version", 1),
                        "output",
                        "tag: job" + i);
                var unused = producer.send(new ProducerRecord<>(cluster.topics().raw(), JSON.writeValueAsBytes(event)));
            }
        }
    }

    private String outcomeOf(int job) throws IOException {
        publish(job, job + 1);
        readUntil(() -> outcomes.containsKey("job" + job));
        return String.join(" ", outcomes.get("job" + job));
    }

    private void awaitOutcomes(int count) {
        readUntil(() -> outcomes.values().stream().mapToInt(List::size).sum() >= count);
    }

    private void readUntil(BooleanSupplier done) {
        await().atMost(PATIENCE).pollInSameThread().until(() -> {
            read();
            return done.getAsBoolean();
        });
    }

    private void read() throws IOException {
        String prefix = cluster.topics().prefix();
        if (reader == null) {
            reader = cluster.consumer();
            reader.assign(Stream.of(".validated.note.v1", ".review")
                    .flatMap(topic -> reader.partitionsFor(prefix + topic).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
        }
        for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(100))) {
            JsonNode value = JSON.readTree(record.value());

            outcomes.computeIfAbsent(value.get("request_id").asText(), id -> new ArrayList<>())
                    .add(value.get(value.has("route") ? "route" : "reason").asText());
        }
    }

    private static String readiness(int port) throws Exception {
        URI uri = URI.create("http://" + Loopback.address(port) + "/health/ready");
        var response =
                HttpClient.newHttpClient().send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
        return response.statusCode() + " " + response.body();
    }
}
