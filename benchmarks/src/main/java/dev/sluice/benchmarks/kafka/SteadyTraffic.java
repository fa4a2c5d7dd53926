package dev.sluice.benchmarks.kafka;

import dev.sluice.benchmarks.inputs.Workload;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A thousand events a second, each timed from when it was due, so that a stall cannot hide the events behind it. */
public final class SteadyTraffic {
    private static final int PER_SECOND = 1_000;
    private static final long GAP_NANOS = 1_000_000_000L / PER_SECOND;
    private static final long GRACE_NANOS = Duration.ofMinutes(1).toNanos();

    private SteadyTraffic() {}

    /** The milliseconds until a read_committed consumer had each outcome, for the events after the warm-up. */
    public static double[] latencies(Deployment deployment, Workload workload, int warmUpSeconds, int seconds) {
        double[] millis = new double[(warmUpSeconds + seconds) * PER_SECOND];
        int first = deployment.number(millis.length);
        String raw = deployment.cluster.topics().raw();
        try (KafkaConsumer<byte[], byte[]> consumer = deployment.outcomeConsumer();
                KafkaProducer<Integer, byte[]> producer =
                        deployment.producer(Map.of("linger.ms", 0, "batch.size", 16_384))) {
            consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
            long start = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < millis.length; i++) {
                    byte[] event = workload.event(first + i);
                    while (System.nanoTime() < start + i * GAP_NANOS) {
                        LockSupport.parkNanos(start + i * GAP_NANOS - System.nanoTime());
                    }
                    // A send that fails shows as an event with no outcome.
                    var unused = producer.send(new ProducerRecord<>(raw, first + i, event));
                }
            });
            long deadline = start + millis.length * GAP_NANOS + GRACE_NANOS;
            Ledger ledger = new Ledger();
            while (ledger.missing(0, millis.length) > 0 && System.nanoTime() < deadline) {
                for (ConsumerRecord<byte[], byte[]> outcome : consumer.poll(Duration.ofMillis(100))) {
                    int i = Ledger.number(outcome) - first;
                    millis[i] = (System.nanoTime() - start - i * GAP_NANOS) / 1e6;
                    ledger.add(i, false);
                }
            }
            sending.join();
            ledger.requireAll(0, millis.length);
        }
        return Arrays.copyOfRange(millis, warmUpSeconds * PER_SECOND, millis.length);
    }
}
