package dev.sluice.app.monitoring;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import dev.sluice.engine.event.Cause;
import dev.sluice.topology.metrics.DeltaRecords;
import dev.sluice.topology.outcome.SluiceHeaders;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.slf4j.LoggerFactory;

/**
 * Counts outcomes from what the topology has committed, so an aborted transaction adds nothing. A record is counted
 * only once its offset is committed, so no restart or handover counts it again.
 */
final class OutcomeCounters {
    private static final int RECORDS_AT_ONCE = 2_000;

    private final Cluster cluster;
    private final Lock scraping;
    private final GroupCounters groups;
    private final Map<String, Counter> deadLetters = new HashMap<>();

    /** Counts change only under the lock, so that no scrape sees half of a delta and a rate over 1. */
    OutcomeCounters(Cluster cluster, MeterRegistry registry, Lock scraping) {
        this.cluster = cluster;
        this.scraping = scraping;
        this.groups = new GroupCounters(registry, cluster.settings().get(Catalog.METRICS_MAX_GROUPS));
        Arrays.stream(Cause.values())
                .map(Cause::code)
                .forEach(cause -> deadLetters.put(
                        cause,
                        Counter.builder("sluice.dead.letters")
                                .description("Records that no reviewer can help")
                                .tag("cause", cause)
                                .register(registry)));
    }

    /** Runs until its thread is interrupted, or Kafka fails. */
    void follow() {
        List<String> topics =
                List.of(cluster.topics().metricDeltas(), cluster.topics().deadLetter());
        try (GroupReader reader = new GroupReader(cluster, "monitoring", topics, RECORDS_AT_ONCE)) {
            while (!Thread.currentThread().isInterrupted()) {
                ConsumerRecords<byte[], byte[]> records = reader.poll();
                if (reader.commit(records)) {
                    count(records, Instant.now());
                }
            }
        }
    }

    private void count(ConsumerRecords<byte[], byte[]> records, Instant now) {
        scraping.lock();
        try {
            records.records(cluster.topics().metricDeltas()).forEach(delta -> countDelta(delta, now));
            records.records(cluster.topics().deadLetter()).forEach(this::countDeadLetter);
            groups.expire(now);
        } finally {
            scraping.unlock();
        }
    }

    private void countDelta(ConsumerRecord<byte[], byte[]> delta, Instant now) {
        try {
            DeltaRecords.byGroup(delta.topic(), delta.value())
                    .forEach((group, counts) -> groups.add(group, counts, now));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(OutcomeCounters.class)
                    .warn("{} holds no counts at offset {}: {}", delta.topic(), delta.offset(), e.getClass());
        }
    }

    /** One with no known cause is not Sluice's. */
    private void countDeadLetter(ConsumerRecord<byte[], byte[]> letter) {
        Counter counter = deadLetters.get(SluiceHeaders.text(letter.headers(), SluiceHeaders.CAUSE));
        if (counter != null) {
            counter.increment();
        }
    }
}
