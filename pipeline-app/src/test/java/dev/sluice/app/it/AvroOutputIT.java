package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.registry.TestRegistry;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One deployment's life: JSON at first, then Avro, then a restart and a new contract while the registry is down. */
class AvroOutputIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String ORDER = """
            {"type": "object", "required": ["id"], "properties": {
              "id": {"type": "integer"}, "price": {"type": "number"}, "size": {"enum": ["small", "large"]},
              "ship-to": {"type": "object", "properties": {"city": {"type": "string"}}},
              "tags": {"type": "array", "items": {"type": "string"}}}}""";
    private static final String ORDINARY =
            "{\"id\":7,\"price\":19.99,\"size\":\"large\",\"ship-to\":{\"city\":\"Łódź\"},\"tags\":[\"gift\"]}";
    private static final String AWKWARD = "{\"id\":1234567890123456789012345,\"price\":0.10,\"extra\":null}";

    @TempDir
    Path home;

    private final int httpPort = Loopback.freePort();

    @Test
    void outputsAreTypedAvroAndNothingIsLostOnTheWayThere() throws Exception {
        contract("order");
        try (TestRegistry registry = new TestRegistry()) {
            String plain = " --set topics.prefix=avro --bootstrap-servers " + SharedBroker.bootstrapServers();
            String withRegistry = " --set schema_registry.url=" + registry.url();
            String cluster = plain + withRegistry;
            String run = "run --contracts contracts --set contract_grace=1s --http-port " + httpPort + cluster;
            try (SluiceProcess json = new SluiceProcess(home, run + " --set output.format=json")) {
                json.awaitOutput("Sluice is ready");
                publish("order", Map.of("same", ORDINARY, "held", "{}"));
                awaitValues("avro.validated.order.v1", 1);
                awaitValues("avro.review", 1);
                json.stop();
            }

            String lookUp = run + " --set output.schemas=look-up";
            assertThat(completed(home, lookUp, 2).err()).contains("avro.validated.order.v1-value", "contract push");
            completed(home, "contract push --contracts contracts --set topics.prefix=avro" + withRegistry, 0);
            try (SluiceProcess avro = new SluiceProcess(home, lookUp)) {
                avro.awaitOutput("Sluice is ready");
                publish("order", Map.of("same", ORDINARY, "awkward", AWKWARD, "refused", "[]"));
                decide("held", "{\"action\": \"approve\", \"payload\": {\"id\": 8}}");
                decide("refused", "{\"action\": \"reject\", \"comment\": \"no order\"}");
                confluentSeesColumns(registry);
                tailPrintsBothFormatsAlike(cluster);
                assertThat(completed(home, "tail --no-follow" + plain, 1).err()).contains("SLUICE_SCHEMA_REGISTRY_URL");
                avro.stop();
            }

            registry.stop();
            try (SluiceProcess cutOff = new SluiceProcess(home, run)) {
                cutOff.awaitOutput("Sluice is ready");
                contract("refund");
                await().atMost(SluiceProcess.PATIENCE).until(() -> cutOff.err().contains("Waiting to register"));
                publish("refund", Map.of("early", ORDINARY));
                publish("order", Map.of("passing", ORDINARY));
                awaitValues("avro.validated.order.v1", 5);
                // Past the time that a record waits for an unknown contract.
                Thread.sleep(2_000);
                registry.resume();
                assertThat(awaitValues("avro.validated.refund.v1", 1).get(0)).startsWith(0);
                cutOff.stop();
            }
        }
    }

    private void confluentSeesColumns(TestRegistry registry) throws Exception {
        List<byte[]> values = new ArrayList<>(awaitValues("avro.validated.order.v1", 4));
        values.addAll(awaitValues("avro.review", 2));
        values.addAll(awaitValues("avro.rejected", 1));
        Map<String, JsonNode> seen = new HashMap<>();
        registry.confluent()
                .deserialize(
                        "avro.validated.order.v1",
                        values.stream().filter(value -> value[0] == 0).toList())
                .forEach(record -> seen.put(record.get("request_id").asText(), record));

        assertThat(seen).containsOnlyKeys("same", "awkward", "held", "refused");
        assertThat(seen.get("same").get("payload")).isEqualTo(JSON.readTree(ORDINARY.replace("ship-to", "ship_to")));
        assertThat(seen.get("same").get("remainder").isNull()).isTrue();
        assertThat(seen.get("held").at("/payload/id").asInt()).isEqualTo(8);
        assertThat(seen.get("awkward").at("/payload/id").isNull()).isTrue();
        assertThat(seen.get("awkward").get("remainder").asText()).isEqualTo("{\"payload\":" + AWKWARD + "}");
        assertThat(seen.get("refused").toString()).contains("no order");
    }

    private void tailPrintsBothFormatsAlike(String cluster) throws Exception {
        List<String> lines = completed(home, "tail --no-follow validated review metrics" + cluster, 0)
                .out()
                .lines()
                .toList();
        List<String> same =
                lines.stream().filter(line -> line.contains("\"same\"")).toList();

        assertThat(same).hasSize(2).containsOnly(same.get(0));
        assertThat(lines).anyMatch(line -> line.contains(AWKWARD));
        assertThat(lines)
                .filteredOn(line -> line.contains("\"outcome\":\"review\""))
                .hasSize(2);
    }

    private void contract(String name) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/" + name)).resolve("v1.schema.json"), ORDER);
    }

    private void decide(String requestId, String decision) {
        String api = "http://" + Loopback.address(httpPort) + "/api/reviews";
        HttpClient http = HttpClient.newHttpClient();
        await().atMost(SluiceProcess.PATIENCE).untilAsserted(() -> {
            HttpRequest list = HttpRequest.newBuilder(URI.create(api + "?request_id=" + requestId))
                    .build();
            String id = JSON.readTree(http.send(list, BodyHandlers.ofString()).body())
                    .at("/items/0/review_id")
                    .asText();
            HttpRequest post = HttpRequest.newBuilder(URI.create(api + "/" + id + "/decision"))
                    .POST(BodyPublishers.ofString(decision))
                    .build();
            assertThat(http.send(post, BodyHandlers.ofString()).statusCode()).isBetween(200, 299);
        });
    }

    private static Cluster cluster() throws IOException {
        return Cluster.at(SharedBroker.bootstrapServers(), Settings.load(null, Map.of(), Map.of()));
    }

    /** All to one partition, where a record that stalled would hold up the next. */
    private static void publish(String contract, Map<String, String> outputs) throws Exception {
        try (Producer<byte[], byte[]> producer = cluster().producer()) {
            for (Map.Entry<String, String> output : outputs.entrySet()) {
                byte[] event = JSON.writeValueAsBytes(Map.of(
                        "request_id", output.getKey(),
                        "schema", Map.of("name", contract, "version", 1),
                        "output", output.getValue()));
                producer.send(new ProducerRecord<>("avro.raw", 0, null, event)).get();
            }
        }
    }

    private static List<byte[]> awaitValues(String topic, int count) throws IOException {
        List<byte[]> values = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer = cluster().consumer()) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList());
            await().atMost(SluiceProcess.PATIENCE).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return values.size() >= count;
            });
        }
        assertThat(values).hasSize(count);
        return values;
    }
}
