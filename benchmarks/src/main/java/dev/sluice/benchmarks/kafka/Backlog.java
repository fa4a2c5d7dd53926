package dev.sluice.benchmarks.kafka;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.benchmarks.inputs.Workload;
import dev.sluice.topology.config.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Events that a running topology sees all at once. They are written in one transaction and the clock starts at its
 * commit, so making and sending them takes nothing from the side that is timed.
 */
public final class Backlog {
    /** Several commit intervals, in which a topology with work left would have committed some. */
    private static final long QUIET_NANOS = 1_500_000_000L;

    private final Deployment deployment;
    private final Topics topics;
    private final Map<TopicPartition, Long> lastOffsets = new HashMap<>();
    private final int count;
    private final long released;
    private Map<TopicPartition, Long> committed = Map.of();
    private long lastProgress;

    public Backlog(Deployment deployment, Workload workload, int count)
            throws InterruptedException, ExecutionException {
        this.deployment = deployment;
        this.topics = deployment.cluster.topics();
        this.count = count;
        try (KafkaProducer<Integer, byte[]> producer =
                deployment.producer(Map.of("transactional.id", "backlog", "transaction.timeout.ms", 300_000))) {
            producer.initTransactions();
            producer.beginTransaction();
            List<Future<RecordMetadata>> sends = new ArrayList<>(count);
            int first = deployment.number(count);
            for (int number = first; number < first + count; number++) {
                sends.add(producer.send(new ProducerRecord<>(topics.raw(), number, workload.event(number))));
            }
            for (Future<RecordMetadata> send : sends) {
                RecordMetadata sent = send.get();
                lastOffsets.put(new TopicPartition(sent.topic(), sent.partition()), sent.offset());
            }
            released = System.nanoTime();
            producer.commitTransaction();
        }
    }

    /** Events a second, up to the last commit of the stages that take a record for each event or each held one. */
    public double rateToOutcomes() throws InterruptedException {
        return rate(topic ->
                topic.equals(topics.raw()) || topic.equals(topics.arbiter()) || topic.endsWith("-repartition"));
    }

    /** Events a second, up to the last commit on the raw topic: the one that delivers the last clean record. */
    public double rateOfFirstStage() throws InterruptedException {
        return rate(topics.raw()::equals);
    }

    private double rate(Predicate<String> timed) throws InterruptedException {
        deployment.await("a backlog to drain", () -> drained(timed));
        return count * 1e9 / (lastProgress - released);
    }

    private boolean drained(Predicate<String> timed) {
        Map<TopicPartition, Long> now = new HashMap<>();
        Cluster.await(deployment.admin.listConsumerGroupOffsets(topics.prefix()).partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> {
                    if (timed.test(partition.topic())) {
                        now.put(partition, offset.offset());
                    }
                });
        if (!now.equals(committed)) {
            committed = now;
            lastProgress = System.nanoTime();
        }
        return System.nanoTime() - lastProgress > QUIET_NANOS
                && lastOffsets.entrySet().stream()
                        .allMatch(last -> now.getOrDefault(last.getKey(), 0L) > last.getValue());
    }
}
