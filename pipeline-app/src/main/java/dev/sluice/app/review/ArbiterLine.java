package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.Partitions;
import dev.sluice.app.http.Refusal;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.queue.QueueRecords;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Sends decisions to the arbiter, and waits for its committed verdicts. A producer's acknowledgement proves no win. */
public final class ArbiterLine implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Cluster cluster;
    private final Producer<byte[], byte[]> producer;
    private final Map<String, CompletableFuture<VerdictEvent>> awaited = new ConcurrentHashMap<>();
    private final CountDownLatch listening = new CountDownLatch(1);
    private final Background background = new Background("review-verdicts", this::listen);

    private ArbiterLine(Cluster cluster) {
        this.cluster = cluster;
        this.producer = cluster.producer(Map.of("max.block.ms", 3_000));
    }

    public static ArbiterLine start(Cluster cluster) {
        ArbiterLine line = new ArbiterLine(cluster);
        line.background.start();
        return line;
    }

    /** The verdicts by decision id. One that is absent did not come in time, and its decision may yet take effect. */
    Map<String, VerdictEvent> ask(List<DecisionEvent> decisions) throws InterruptedException {
        Map<String, ProducerRecord<byte[], byte[]>> commands = new LinkedHashMap<>();
        decisions.forEach(
                decision -> commands.put(decision.getDecisionId(), QueueRecords.command(cluster.topics(), decision)));
        return ask(commands);
    }

    /** The same for commands of any kind, each under its decision id. */
    public Map<String, VerdictEvent> ask(Map<String, ProducerRecord<byte[], byte[]>> commands)
            throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Map<String, VerdictEvent> verdicts = new HashMap<>();
        if (!listening.await(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
            return verdicts;
        }
        Map<String, CompletableFuture<VerdictEvent>> sent = new HashMap<>();
        for (var command : commands.entrySet()) {
            if (System.nanoTime() - deadline < 0) {
                sent.put(command.getKey(), send(command.getKey(), command.getValue()));
            }
        }
        for (var waiting : sent.entrySet()) {
            try {
                verdicts.put(
                        waiting.getKey(), waiting.getValue().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException | TimeoutException e) {
                if (e.getCause() instanceof RecordTooLargeException) {
                    throw new Refusal(413, "too_large", "The decision is larger than Kafka takes.");
                }
            }
        }
        return verdicts;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        awaited.values().forEach(verdict -> verdict.completeExceptionally(new TimeoutException()));
        background.close();
    }

    /** Retries that overlap share one wait, which forgets itself when it ends. */
    private CompletableFuture<VerdictEvent> send(String id, ProducerRecord<byte[], byte[]> command) {
        CompletableFuture<VerdictEvent> verdict = awaited.computeIfAbsent(id, key -> new CompletableFuture<>());
        var unused = verdict.orTimeout(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((answer, failure) -> awaited.remove(id, verdict));
        try {
            var unusedReceipt = producer.send(command, (written, failure) -> {
                if (failure != null) {
                    verdict.completeExceptionally(failure);
                }
            });
        } catch (KafkaException | IllegalStateException e) {
            verdict.completeExceptionally(e);
        }
        return verdict;
    }

    private void listen() {
        Consumer<byte[], byte[]> consumer = cluster.consumer();
        try {
            List<TopicPartition> partitions =
                    Partitions.of(consumer, cluster.topics().verdicts());
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach(consumer::seek);
            listening.countDown();
            while (!Thread.currentThread().isInterrupted()) {
                consumer.poll(POLL).forEach(this::hand);
            }
        } finally {
            Background.close(consumer);
        }
    }

    private void hand(ConsumerRecord<byte[], byte[]> record) {
        CompletableFuture<VerdictEvent> verdict =
                record.key() == null || record.value() == null ? null : awaited.get(new String(record.key(), UTF_8));
        if (verdict != null) {
            try {
                verdict.complete(QueueRecords.verdict(record.value()));
            } catch (MalformedJsonException e) {
                verdict.completeExceptionally(e);
            }
        }
    }
}
