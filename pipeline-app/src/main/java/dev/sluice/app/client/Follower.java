package dev.sluice.app.client;

import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.topology.config.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records of Sluice's outputs, topics that appear later included. */
public final class Follower implements AutoCloseable {
    public static final Set<Feed> OUTCOMES = Set.of(Feed.VALIDATED, Feed.REVIEW, Feed.DEAD_LETTER, Feed.REJECTED);

    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration DISCOVERY_INTERVAL = Duration.ofSeconds(10);

    private final Consumer<byte[], byte[]> consumer;
    private final OutputDecoder decoder;
    private final Topics topics;
    private final Set<Feed> feeds;
    private final Instant since;
    private final Map<TopicPartition, Feed> followed = new HashMap<>();
    private final Map<TopicPartition, Long> endsAtStart;
    private Instant nextDiscovery = Instant.EPOCH;

    public Follower(Cluster cluster, Set<Feed> feeds, Instant since) {
        this.decoder = OutputDecoder.of(cluster.settings());
        this.consumer = cluster.consumer();
        this.topics = cluster.topics();
        this.feeds = feeds;
        this.since = since;
        discover();
        this.endsAtStart = consumer.endOffsets(followed.keySet());
    }

    /** What has come since the last call, oldest first. Waits a moment if nothing has. */
    public List<Sighting> poll() {
        if (Instant.now().isAfter(nextDiscovery)) {
            discover();
        }
        List<Sighting> sightings = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
            sightings.add(new Sighting(
                    Objects.requireNonNull(followed.get(new TopicPartition(record.topic(), record.partition()))),
                    record,
                    decoder));
        }
        sightings.sort(Comparator.comparing(Sighting::time));
        return sightings;
    }

    /** Whether all that was committed at the start has been read. */
    public boolean caughtUp() {
        return endsAtStart.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        decoder.close();
    }

    private void discover() {
        Map<TopicPartition, Long> fresh = new HashMap<>();
        consumer.listTopics()
                .forEach((topic, partitions) -> feeds.stream()
                        .filter(feed -> carries(topic, feed))
                        .forEach(feed -> partitions.forEach(info -> {
                            TopicPartition partition = new TopicPartition(topic, info.partition());
                            if (followed.putIfAbsent(partition, feed) == null) {
                                fresh.put(partition, since.toEpochMilli());
                            }
                        })));
        if (followed.isEmpty()) {
            throw CommandFailure.usage("there is no such topic to follow under the prefix " + topics.prefix());
        }
        if (!fresh.isEmpty()) {
            consumer.assign(followed.keySet());
            // The ends first: a record that comes between the two calls must not be passed over.
            Map<TopicPartition, Long> ends = consumer.endOffsets(fresh.keySet());
            var firsts = consumer.offsetsForTimes(fresh);
            ends.forEach((partition, end) -> {
                var first = firsts.get(partition);
                consumer.seek(partition, first == null ? end : first.offset());
            });
        }
        nextDiscovery = Instant.now().plus(DISCOVERY_INTERVAL);
    }

    private boolean carries(String topic, Feed feed) {
        return switch (feed) {
            case VALIDATED -> topic.startsWith(topics.validatedPrefix());
            case REVIEW -> topic.equals(topics.review());
            case DEAD_LETTER -> topic.equals(topics.deadLetter());
            case REJECTED -> topic.equals(topics.rejected());
            case ALERTS -> topic.equals(topics.alerts());
            case METRICS -> topic.equals(topics.metrics());
        };
    }
}
