package dev.sluice.app.it;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.provider.ScriptedProvider.Request;
import dev.sluice.app.provider.ScriptedProvider.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A batch of inputs whose outcomes are worked out by hand: a good prompt, a worse one, and an old contract. */
final class KnownTraffic {
    static final String MODEL = "coder \"大\" \\ <!channel>";

    /** The six rates of the prompt {@code worse}, by the dashboard's titles. */
    static final Map<String, Double> WORSE_RATES = Map.of(
            "JSON parse rate", 0.57,
            "Schema valid rate", 0.42,
            "Auto repair rate", 0.55,
            "Repair success rate", 45 / 55.0,
            "Manual review rate", 0.13,
            "Average retry count", 0.20);

    /** What one batch adds to each counter, over all groups. */
    static final Map<String, Integer> COUNTS = Map.of(
            "sluice_outcomes_total", 207,
            "sluice_json_parsed_total", 164,
            "sluice_schema_valid_total", 149,
            "sluice_repairs_tried_total", 55,
            "sluice_repairs_succeeded_total", 45,
            "sluice_model_completions_total", 20,
            "sluice_deprecated_total", 7,
            "sluice_conversions_total", 187,
            "sluice_dead_letters_total", 3);

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Producer<byte[], byte[]> producer;
    private final String topic;

    private KnownTraffic(Producer<byte[], byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    static void writeContracts(Path contracts) throws IOException {
        Path note = Files.createDirectories(contracts.resolve("note"));
        String schema =
                "{\"type\": \"object\", \"properties\": {\"tag\": {\"type\": \"string\", \"maxLength\": %d}}, \"required\": [\"tag\"]}";
        Files.writeString(note.resolve("v1.schema.json"), schema.formatted(3));
        Files.writeString(note.resolve("v1.yaml"), "deprecated: {replacement: v2}");
        Files.writeString(note.resolve("v2.schema.json"), schema.formatted(30));
        Files.writeString(note.resolve("v2.yaml"), "convert: {v1: down.jslt}");
        Files.writeString(note.resolve("down.jslt"), "{\"tag\": .tag}");
    }

    /** A mended tag is too long for {@code v1}, so its conversion fails. */
    static Response repair(Request request) {
        return Response.reply(request.mentions("curable") ? "{\"tag\": \"curable\"}" : "{}");
    }

    /** The first 100 of a batch. */
    static void publishGood(Cluster cluster) throws IOException {
        try (var producer = cluster.producer()) {
            new KnownTraffic(producer, cluster.topics().raw()).send(100, "good", 2, "{\"tag\": \"a\"}");
        }
    }

    static void publishRest(Cluster cluster) throws IOException {
        try (var producer = cluster.producer()) {
            KnownTraffic batch = new KnownTraffic(producer, cluster.topics().raw());
            batch.send(42, "worse", 2, "{\"tag\": \"a\"}");
            batch.send(15, "worse", 2, "{\"Tag\": \"a\"}");
            batch.send(20, "worse", 2, "{\"tag\": \"a\",}");
            batch.send(10, "worse", 2, "tag: curable");
            batch.send(10, "worse", 2, "tag: hopeless");
            batch.send(3, "worse", 2, "");
            batch.send(7, "old", 1, "{\"tag\": \"a\"}");
            for (int i = 0; i < 3; i++) {
                var unused = producer.send(new ProducerRecord<>(batch.topic, new byte[] {'?'}));
            }
        }
    }

    private void send(int count, String prompt, int version, String output) throws IOException {
        for (int i = 0; i < count; i++) {
            String id = UUID.randomUUID().toString();
            Map<String, Object> event = Map.of(
                    "request_id", id,
                    "model", MODEL,
                    "prompt_version", prompt,
                    "schema", Map.of("name", "note", "version", version),
                    "output", output);
            var unused = producer.send(
                    new ProducerRecord<>(topic, JSON.writeValueAsBytes(id), JSON.writeValueAsBytes(event)));
        }
    }
}
