package dev.sluice.app.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Sends inputs under a name, which a header carries, and reads the route, reason or cause of each one's outcome. */
final class Outcomes implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NAME = "input";

    private final Cluster cluster;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<String, String> seen = new HashMap<>();

    /** The topics must exist by now. */
    Outcomes(Cluster cluster) {
        this.cluster = cluster;
        consumer = cluster.consumer();
        var topics = cluster.topics();
        consumer.assign(consumer.listTopics().values().stream()
                .flatMap(partitions -> partitions.stream())
                .filter(partition -> partition.topic().startsWith(topics.validatedPrefix())
                        || partition.topic().equals(topics.review())
                        || partition.topic().equals(topics.deadLetter()))
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
    }

    ProducerRecord<byte[], byte[]> record(String name, byte[] key, byte[] event) {
        var record = new ProducerRecord<>(cluster.topics().raw(), key, event);
        record.headers().add(NAME, name.getBytes(UTF_8));
        return record;
    }

    void send(String name, byte[] event) throws Exception {
        try (Producer<byte[], byte[]> producer = cluster.producer()) {
            producer.send(record(name, null, event)).get();
        }
    }

    /** Fails at once if Sluice ends. A dead letter that lost its headers is named {@code nameless}. */
    Map<String, String> until(int count, SluiceProcess sluice) {
        Callable<Boolean> done = () -> {
            assertThat(sluice.err()).doesNotContain("OutOfMemoryError", "the topology stopped");
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                seen.merge(header(record, NAME, "nameless"), outcome(record), (one, other) -> one + " " + other);
            }
            return seen.size() >= count;
        };
        await().atMost(SluiceProcess.PATIENCE)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(done);
        return seen;
    }

    @Override
    public void close() {
        consumer.close();
    }

    private String outcome(ConsumerRecord<byte[], byte[]> record) throws IOException {
        if (record.topic().equals(cluster.topics().deadLetter())) {
            return header(record, "sluice.cause", "");
        }
        JsonNode value = JSON.readTree(record.value());
        return value.get(value.has("route") ? "route" : "reason").asText();
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name, String otherwise) {
        var header = record.headers().lastHeader(name);
        return header == null ? otherwise : new String(header.value(), UTF_8);
    }
}
