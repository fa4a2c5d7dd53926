package dev.sluice.app.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.topology.store.FormatVersion;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether an operator has paused repair: the last record of a compacted topic. For one thread. */
final class PauseSwitch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PauseSwitch.class);
    private static final byte[] KEY = "repair".getBytes(UTF_8);
    private static final byte[] PAUSED = "paused".getBytes(UTF_8);
    private static final byte[] RUNNING = "running".getBytes(UTF_8);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Consumer<byte[], byte[]> consumer;
    private final TopicPartition partition;
    private boolean paused;

    /** The last record polled, until the end is reached and it is known to be the one that counts. */
    private @Nullable ConsumerRecord<byte[], byte[]> unread;

    PauseSwitch(Cluster cluster) {
        consumer = cluster.consumer();
        partition = new TopicPartition(cluster.topics().repairSwitch(), 0);
        consumer.assign(List.of(partition));
        consumer.seekToBeginning(List.of(partition));
    }

    static void set(Cluster cluster, boolean paused) throws InterruptedException, ExecutionException {
        try (Producer<byte[], byte[]> producer = cluster.producer()) {
            producer.send(new ProducerRecord<>(
                            cluster.topics().repairSwitch(),
                            0,
                            KEY,
                            paused ? PAUSED : RUNNING,
                            FormatVersion.headers()))
                    .get();
        }
    }

    /** Reads to the topic's end first, so the answer is never stale. */
    boolean isPaused() {
        long end = consumer.endOffsets(List.of(partition), PATIENCE).getOrDefault(partition, 0L);
        long start = System.nanoTime();

        while (consumer.position(partition, PATIENCE) < end) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new TimeoutException("cannot read " + partition.topic());
            }
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                unread = record;
            }
        }
        if (unread != null) {
            paused = pauses(unread);
            unread = null;
        }
        return paused;
    }

    /** A record of another format may be an order to pause, so it counts as one. */
    private static boolean pauses(ConsumerRecord<byte[], byte[]> record) {
        try {
            FormatVersion.check(record.topic(), record.headers());
            return Arrays.equals(record.value(), PAUSED);
        } catch (SerializationException e) {
            LOG.error("Repair by model is paused until `sluice repair resume`: {}", e.getMessage());
            return true;
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
