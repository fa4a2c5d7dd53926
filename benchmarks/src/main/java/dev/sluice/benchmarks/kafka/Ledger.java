package dev.sluice.benchmarks.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The outcomes that a deployment has committed. A figure counts only if they add up. */
public final class Ledger {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final BitSet seen = new BitSet();
    private long validated;

    Ledger() {}

    public static Ledger read(Deployment deployment) {
        Ledger ledger = new Ledger();
        String validated = deployment.cluster.topics().validatedPrefix();
        readAll(
                deployment.outcomeConsumer(),
                record -> ledger.add(number(record), record.topic().startsWith(validated)));
        return ledger;
    }

    /** Fails unless every event has exactly one outcome, and the metrics come to the same counts. */
    public static Ledger audit(Deployment deployment) throws InterruptedException {
        int sent = deployment.events();
        Ledger ledger = read(deployment);
        ledger.requireAll(0, sent);
        if (deployment.side.writesMetrics()) {
            deployment.await(
                    "metrics of %d events, %d validated".formatted(sent, ledger.validated),
                    () -> ledger.agreesWithMetrics(deployment));
        }
        return ledger;
    }

    public double validatedShare() {
        return (double) validated / seen.cardinality();
    }

    /** How many of the events with these numbers have no outcome. */
    public int missing(int from, int to) {
        return to - from - seen.get(from, to).cardinality();
    }

    public void requireAll(int from, int to) {
        if (missing(from, to) > 0) {
            throw new IllegalStateException("%d of %d events have no outcome".formatted(missing(from, to), to - from));
        }
    }

    void add(int number, boolean isValidated) {
        if (seen.get(number)) {
            throw new IllegalStateException("event " + number + " has two outcomes");
        }
        seen.set(number);
        validated += isValidated ? 1 : 0;
    }

    static int number(ConsumerRecord<byte[], byte[]> outcome) {
        return ByteBuffer.wrap(outcome.key()).getInt();
    }

    private boolean agreesWithMetrics(Deployment deployment) {
        Map<String, JsonNode> latest = new HashMap<>();
        readAll(deployment.consumer(deployment.cluster.topics().metrics()), record -> {
            try {
                latest.put(new String(record.key(), StandardCharsets.UTF_8), JSON.readTree(record.value()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return sum(latest, "total") == seen.cardinality() && sum(latest, "validated") == validated;
    }

    private static long sum(Map<String, JsonNode> windows, String count) {
        return windows.values().stream()
                .mapToLong(window -> window.path(count).asLong())
                .sum();
    }

    private static void readAll(KafkaConsumer<byte[], byte[]> consumer, Consumer<ConsumerRecord<byte[], byte[]>> each) {
        try (consumer) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(each);
            }
        }
    }
}
