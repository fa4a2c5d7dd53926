package dev.sluice.app.monitoring;

import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.Partitions;
import dev.sluice.events.AlertEvent;
import dev.sluice.topology.metrics.Group;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The regressions with no recovery yet. Every instance reads the whole topic, so a restart forgets none. */
final class OpenRegressions {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int MAX_SERIES = 200;

    /** As long as the topic keeps an alert. */
    private static final Duration LIFE = Duration.ofDays(30);

    private final MultiGauge gauge;

    /** By group, which has one regression at a time. */
    private final Map<Tags, AlertEvent> open = new HashMap<>();

    OpenRegressions(MeterRegistry registry) {
        gauge = MultiGauge.builder("sluice.regression.open")
                .description("1 for each group whose quality has fallen and not recovered")
                .register(registry);
    }

    /** Runs until its thread is interrupted, or Kafka fails. */
    void follow(Cluster cluster) {
        Consumer<byte[], byte[]> consumer = cluster.consumer();
        try (OutputDecoder decoder = OutputDecoder.of(cluster.settings())) {
            List<TopicPartition> partitions =
                    Partitions.of(consumer, cluster.topics().alerts());
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            open.clear();
            while (!Thread.currentThread().isInterrupted()) {
                AlertRecords.in(consumer.poll(POLL), decoder).forEach(this::take);
                // Until then, an old regression would seem open.
                if (ends.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
                    show(Instant.now());
                }
            }
        } finally {
            Background.close(consumer);
        }
    }

    void take(AlertEvent alert) {
        Tags group = Labels.of(Group.of(alert));
        if (AlertRecords.isRecovery(alert)) {
            open.remove(group);
        } else {
            open.put(group, alert);
        }
    }

    void show(Instant now) {
        open.values().removeIf(alert -> alert.getTime().plus(LIFE).isBefore(now));
        gauge.register(open.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(AlertEvent::getTime).reversed()))
                .limit(MAX_SERIES)
                .map(regression -> MultiGauge.Row.of(
                        regression.getKey().and("rate", regression.getValue().getRate()), 1))
                .toList());
    }
}
