package dev.sluice.app.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.guarantees.Outcome.Place;
import dev.sluice.topology.config.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Hands the checker every committed record of the public topics, as a consumer of Sluice would see it. */
final class TopicReader implements AutoCloseable {
    private final Traffic traffic;
    private final Checker checker;
    private final Topics topics;
    private final OutputDecoder decoder;
    private final Map<String, Place> places = new HashMap<>();
    private final List<Replayer.Failure> replayable = new CopyOnWriteArrayList<>();
    private final Consumer<byte[], byte[]> consumer;

    TopicReader(Cluster cluster, Traffic traffic, Checker checker) {
        this.traffic = traffic;
        this.checker = checker;
        topics = cluster.topics();
        decoder = OutputDecoder.of(cluster.settings());
        places.put(topics.validatedPrefix() + "order.v1", Place.VALIDATED);
        places.put(topics.validatedPrefix() + "order.v2", Place.VALIDATED);
        places.put(topics.validatedPrefix() + "strict.v1", Place.VALIDATED);
        places.put(topics.validatedPrefix() + "late.v1", Place.VALIDATED);
        places.put(topics.review(), Place.REVIEW);
        places.put(topics.deadLetter(), Place.DEAD_LETTER);
        places.put(topics.rejected(), Place.REJECTED);
        consumer = cluster.consumer();
        findTopics();
    }

    /** Adds those that have been created since, and gives whether all are there. */
    synchronized boolean findTopics() {
        consumer.assign(Stream.concat(places.keySet().stream(), Stream.of(topics.raw(), topics.metrics()))
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
        return consumer.assignment().stream()
                .map(TopicPartition::topic)
                .toList()
                .containsAll(places.keySet());
    }

    /** The review records and dead letters that a replay can deliver, once the contracts are mended. */
    List<Replayer.Failure> replayable() {
        return List.copyOf(replayable);
    }

    synchronized void step() throws IOException {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
            if (record.topic().equals(topics.raw())) {
                checker.seeInput((int) Outcome.header(record, Outcome.INPUT));
            } else if (record.topic().equals(topics.metrics())) {
                checker.seeMetrics(new String(record.key(), UTF_8), decode(record));
            } else {
                Outcome outcome = outcome(record);
                if (outcome.input() < traffic.replayable() && outcome.isFirst()) {
                    replayable.add(new Replayer.Failure(outcome, record));
                }
                checker.see(outcome);
            }
        }
    }

    /** Reads all that is committed by now, so that a late duplicate cannot hide behind the last wanted record. */
    synchronized void readToEnd() throws IOException {
        for (var end : consumer.endOffsets(List.copyOf(consumer.assignment())).entrySet()) {
            while (consumer.position(end.getKey()) < end.getValue()) {
                step();
            }
        }
    }

    @Override
    public synchronized void close() {
        consumer.close();
        decoder.close();
    }

    private Outcome outcome(ConsumerRecord<byte[], byte[]> record) throws IOException {
        Place place = places.get(record.topic());
        int input = (int) Outcome.header(record, Outcome.INPUT);
        return new Outcome(
                place,
                place == Place.VALIDATED
                        ? record.topic().substring(record.topic().lastIndexOf('.') + 1)
                        : "",
                input,
                traffic.input(input),
                new String(record.key(), UTF_8),
                place == Place.DEAD_LETTER ? new TextNode(new String(record.value(), UTF_8)) : decode(record),
                record.timestamp() - Outcome.header(record, Outcome.SENT));
    }

    private JsonNode decode(ConsumerRecord<byte[], byte[]> record) throws IOException {
        return Outcome.JSON.readTree(decoder.json(record));
    }
}
