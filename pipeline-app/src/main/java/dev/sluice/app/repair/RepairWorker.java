package dev.sluice.app.repair;

import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.provider.Provider;
import dev.sluice.app.settings.Catalog;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.model.Completion;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Makes the calls that the topology asks for, on its own thread. Every instance with a provider runs one, and the one
 * that owns the queue is active. Whatever it loses, the topology's deadline sends to review.
 */
public final class RepairWorker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RepairWorker.class);
    private static final Duration WAIT = Duration.ofMillis(200);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(3);

    /** With the topology's own time to close, this stays within the 30 seconds that Kubernetes allows. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final int maxRecordBytes;
    private final Producer<byte[], byte[]> producer;
    private final Dispatcher dispatcher;
    private final RepairCounters counters;
    private final Thread thread = new Thread(this::run, "sluice-repair-worker");
    private volatile boolean stopping;

    private RepairWorker(
            Cluster cluster,
            Provider provider,
            Supplier<Contracts> contracts,
            int maxRecordBytes,
            RepairCounters counters) {
        this.cluster = cluster;
        this.maxRecordBytes = maxRecordBytes;
        this.counters = counters;
        this.producer = cluster.producer();
        Dispatcher.Limits limits = new Dispatcher.Limits(
                cluster.settings().get(Catalog.REPAIR_CONCURRENCY),
                cluster.settings().get(Catalog.REPAIR_DAILY_TOKENS));
        this.dispatcher = new Dispatcher(provider, contracts, limits, InstantSource.system(), this::answer, counters);
    }

    public static RepairWorker start(
            Cluster cluster,
            Provider provider,
            Supplier<Contracts> contracts,
            int maxRecordBytes,
            RepairCounters counters) {
        RepairWorker worker = new RepairWorker(cluster, provider, contracts, maxRecordBytes, counters);
        worker.thread.setDaemon(true);
        worker.thread.start();
        return worker;
    }

    /** Starts no more calls, and gives those under way a moment to end. */
    @Override
    public void close() {
        stopping = true;
        try {
            thread.join(GRACE.plusSeconds(3).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        producer.close(Duration.ofSeconds(2));
    }

    private void run() {
        try {
            while (!stopping) {
                if (!serve()) {
                    counters.standingBy();
                    Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** False after a failure. New clients then start from the last commit, as another instance would. */
    private boolean serve() throws InterruptedException {
        try (RequestQueue queue = new RequestQueue(cluster);
                PauseSwitch pause = new PauseSwitch(cluster)) {
            while (!stopping) {
                step(queue, pause);
            }
            finishCalls(queue);
            return true;
        } catch (RuntimeException | StackOverflowError e) {
            // Only Kafka's messages are sure to quote no payload.
            LOG.atLevel(Background.mendsItself(e) ? Level.DEBUG : Level.WARN)
                    .log(
                            "The repair worker starts again after {}",
                            e instanceof KafkaException ? e.toString() : e.getClass());
            return false;
        }
    }

    private void step(RequestQueue queue, PauseSwitch pause) throws InterruptedException {
        try {
            // What is still pending waits for a call to end, and an empty queue for Kafka.
            boolean blocked = !queue.pending().isEmpty();
            queue.poll(blocked ? Duration.ZERO : WAIT);
            dispatcher.collect(blocked ? WAIT : Duration.ZERO);
            Spending committed = queue.spending();
            if (committed == null) {
                counters.standingBy();
            } else {
                boolean paused = !queue.pending().isEmpty() && pause.isPaused();
                dispatcher.dispatch(stopping ? List.of() : queue.pending(), paused, committed, queue::take);
            }
        } catch (RetriableException | RebalanceInProgressException e) {
            LOG.debug("The repair worker waits for Kafka", e);
        }
    }

    private void finishCalls(RequestQueue queue) throws InterruptedException {
        long start = System.nanoTime();
        while (!dispatcher.isIdle() && System.nanoTime() - start < GRACE.toNanos()) {
            dispatcher.collect(WAIT);
        }
        Spending committed = queue.spending();
        if (committed != null) {
            dispatcher.dispatch(List.of(), false, committed, queue::take);
        }
    }

    private void answer(Request request, Completion completion) {
        byte[] value = request.order().answer(completion, maxRecordBytes);
        try {
            var unused = producer.send(
                    new ProducerRecord<>(cluster.topics().arbiter(), request.key(), value), (sent, failure) -> {
                        if (failure != null) {
                            lost(failure);
                        }
                    });
        } catch (KafkaException | IllegalStateException e) {
            lost(e);
        }
    }

    private void lost(Exception failure) {
        if (!stopping) {
            LOG.warn(
                    "A repair's result is lost, and its record will go to review at its deadline: {}",
                    failure.toString());
        }
    }
}
