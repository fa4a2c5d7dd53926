package dev.sluice.app.monitoring;

import static dev.sluice.app.cluster.Cluster.await;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.Partitions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/** How far the topology is behind, as the brokers see it. A consumer's own figure stands still when it is stuck. */
final class Lag {
    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final int PATIENCE_MS = 5_000;

    private record Place(long committed, long end) {}

    private final Cluster cluster;
    private final Set<String> topics;
    private final MultiGauge lag;
    private final MultiGauge offset;
    private volatile Map<TopicPartition, Place> places = Map.of();

    Lag(Cluster cluster, Set<String> topics, MeterRegistry registry) {
        this.cluster = cluster;
        this.topics = topics;
        this.lag = MultiGauge.builder("sluice.consumer.lag")
                .description("Offsets that the topology has yet to commit")
                .register(registry);
        this.offset = MultiGauge.builder("sluice.consumer.offset")
                .description("The topology's committed offset")
                .register(registry);
    }

    /** Runs until its thread is interrupted, or Kafka fails: then there is no figure rather than an old one. */
    void follow() {
        Admin admin = cluster.admin();
        try {
            while (!Thread.currentThread().isInterrupted()) {
                show(measure(admin));
                Thread.sleep(INTERVAL.toMillis());
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            show(Map.of());
            admin.close(Duration.ZERO);
        }
    }

    private Map<TopicPartition, Place> measure(Admin admin) {
        List<TopicPartition> partitions = Partitions.describe(admin, topics).values().stream()
                .flatMap(topic -> Partitions.of(topic).stream())
                .toList();
        var committed = await(admin.listConsumerGroupOffsets(
                        cluster.topics().prefix(), new ListConsumerGroupOffsetsOptions().timeoutMs(PATIENCE_MS))
                .partitionsToOffsetAndMetadata());
        Map<TopicPartition, Long> starts = offsets(admin, partitions, OffsetSpec.earliest());
        Map<TopicPartition, Place> measured = new HashMap<>();
        offsets(admin, partitions, OffsetSpec.latest()).forEach((partition, end) -> {
            var done = committed.get(partition);
            long next = Math.max(starts.getOrDefault(partition, 0L), done == null ? 0 : done.offset());
            measured.put(partition, new Place(next, Math.max(next, end)));
        });
        return measured;
    }

    private static Map<TopicPartition, Long> offsets(Admin admin, List<TopicPartition> partitions, OffsetSpec which) {

        // Not read_committed: a producer's hanging transaction stalls the topology, and must show.
        return Partitions.offsets(admin, partitions, which, IsolationLevel.READ_UNCOMMITTED);
    }

    private void show(Map<TopicPartition, Place> measured) {
        places = measured;
        lag.register(rows(place -> place.end() - place.committed()));
        offset.register(rows(Place::committed));
    }

    /** Each row looks its value up, since a row that was replaced could be missing from a scrape. */
    private List<MultiGauge.Row<?>> rows(ToLongFunction<Place> figure) {
        return places.keySet().stream()
                .<MultiGauge.Row<?>>map(partition -> MultiGauge.Row.of(
                        Tags.of("topic", partition.topic(), "partition", String.valueOf(partition.partition())), () -> {
                            Place place = places.get(partition);
                            return place == null ? Double.NaN : (double) figure.applyAsLong(place);
                        }))
                .toList();
    }
}
