package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.Partitions;
import dev.sluice.app.http.Refusal;
import dev.sluice.topology.store.FormatVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Keeps this instance's index up with the queue's topic. */
final class Replica implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

    private static final Duration CATCH_UP_PATIENCE = Duration.ofSeconds(10);
    private static final Duration OPEN_TRANSACTION_PATIENCE = Duration.ofSeconds(1);

    /** The index holds everything before the positions. */
    private record Progress(Index index, Map<Integer, Long> positions) {
        boolean reaches(Map<Integer, Long> ends) {
            return ends.entrySet().stream().allMatch(end -> positions.getOrDefault(end.getKey(), 0L) >= end.getValue());
        }
    }

    private final Cluster cluster;
    private final String topic;
    private final Path folder;
    private final Admin admin;
    private final Background background = new Background("review-index", this::follow);
    private @Nullable Progress progress;

    /** Null until the index has read what the topic held when it was opened. */
    private volatile @Nullable Index caughtUp;

    private Replica(Cluster cluster, Path folder) {
        this.cluster = cluster;
        this.topic = cluster.topics().queue();
        this.folder = folder;
        this.admin = cluster.admin();
    }

    static Replica start(Cluster cluster, Path folder) {
        Replica replica = new Replica(cluster, folder);
        replica.background.start();
        return replica;
    }

    /**
     * The index, once it holds all that was committed before this call. A commit reaches partitions one by one, so a
     * caller may know of one that still looks open here: open transactions are waited for too, but only briefly.
     */
    Index current() throws InterruptedException {
        try {
            Progress known = await(Map.of(), CATCH_UP_PATIENCE);
            if (known != null) {
                List<Integer> partitions = List.copyOf(known.positions().keySet());
                Progress reached = await(ends(partitions, IsolationLevel.READ_UNCOMMITTED), OPEN_TRANSACTION_PATIENCE);
                if (reached == null) {
                    reached = await(ends(partitions, IsolationLevel.READ_COMMITTED), CATCH_UP_PATIENCE);
                }
                if (reached != null) {
                    return reached.index();
                }
            }
        } catch (KafkaException e) {
            throw Refusal.unavailable("Kafka does not answer, so the queue may be out of date. Try again.");
        }
        throw Refusal.unavailable("This instance is still reading the queue from Kafka. Try again in a moment.");
    }

    /** The index as it is, for what never changes about an item. */
    synchronized Optional<Index> recent() {
        return Optional.ofNullable(progress).map(Progress::index);
    }

    boolean mayHold(String requestKey) {
        Index index = caughtUp;
        return index == null || index.mayHold(requestKey);
    }

    @Override
    public void close() {
        background.close();
        admin.close(Duration.ZERO);
    }

    /** Returns when the topic has been replaced, to start again. */
    private void follow() throws IOException {
        TopicDescription followed = describe();
        List<Integer> partitions =
                followed.partitions().stream().map(info -> info.partition()).toList();
        Map<Integer, Long> ends = ends(partitions, IsolationLevel.READ_UNCOMMITTED);
        Consumer<byte[], byte[]> consumer = cluster.consumer();
        try (Index index = Index.open(folder, identity(followed), ends, Instant.now())) {
            Map<Integer, Long> positions = new HashMap<>();
            partitions.forEach(partition -> positions.put(partition, index.offset(partition)));
            consumer.assign(partitions.stream().map(this::partition).toList());
            positions.forEach((partition, offset) -> consumer.seek(partition(partition), offset));
            do {
                Instant checkAt = Instant.now().plus(CHECK_INTERVAL);
                index.seen(Instant.now());
                while (Instant.now().isBefore(checkAt)) {
                    Progress made = new Progress(index, Map.copyOf(positions));
                    publish(made);
                    caughtUp = made.reaches(ends) ? index : null;
                    take(consumer.poll(POLL), index, positions);
                }
            } while (identity(describe()).equals(identity(followed)));
        } finally {
            publish(null);
            caughtUp = null;
            Background.close(consumer);
        }
    }

    private static void take(ConsumerRecords<byte[], byte[]> records, Index index, Map<Integer, Long> positions) {
        Map<String, Optional<byte[]>> latest = new HashMap<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            FormatVersion.check(record.topic(), record.headers());
            if (record.key() != null) {
                latest.put(new String(record.key(), UTF_8), Optional.ofNullable(record.value()));
            }
        }
        records.nextOffsets().forEach((partition, next) -> positions.put(partition.partition(), next.offset()));
        if (!records.nextOffsets().isEmpty()) {
            index.apply(latest, positions);
        }
    }

    private synchronized void publish(@Nullable Progress made) {
        progress = made;
        notifyAll();
    }

    private synchronized @Nullable Progress await(Map<Integer, Long> ends, Duration patience)
            throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (progress == null || !progress.reaches(ends)) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return null;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return progress;
    }

    /** Asked over a connection of its own: the consumer's is held by its waiting fetch. */
    private Map<Integer, Long> ends(List<Integer> partitions, IsolationLevel isolation) {
        List<TopicPartition> asked = partitions.stream().map(this::partition).toList();
        Map<Integer, Long> ends = new HashMap<>();
        Partitions.offsets(admin, asked, OffsetSpec.latest(), isolation)
                .forEach((partition, end) -> ends.put(partition.partition(), end));
        return ends;
    }

    private TopicDescription describe() {
        return Objects.requireNonNull(Partitions.describe(admin, List.of(topic)).get(topic));
    }

    private static String identity(TopicDescription description) {
        return description.name() + ":" + description.topicId() + ":"
                + description.partitions().size();
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }
}
