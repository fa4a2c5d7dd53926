package dev.sluice.app.demo;

import dev.sluice.app.client.Follower;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.events.PlainJson;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Feeds sample traffic through the broker, as any producer would, and prints what comes out. */
public final class Demo implements AutoCloseable {
    /** Slow enough to read along. */
    private static final Duration PACE = Duration.ofMillis(400);

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final Thread thread;
    private volatile boolean stopping;

    private Demo(Cluster cluster, Traffic traffic) {
        thread = new Thread(() -> feed(cluster, traffic), "sluice-demo");
        thread.setDaemon(true);
    }

    public static Demo start(Cluster cluster, Traffic traffic) {
        Demo demo = new Demo(cluster, traffic);
        demo.thread.start();
        return demo;
    }

    private void feed(Cluster cluster, Traffic traffic) {
        Random random = new Random();
        Instant due = Instant.now();
        try (Follower outcomes = new Follower(cluster, Follower.OUTCOMES, due);
                Producer<byte[], byte[]> producer = cluster.producer()) {
            while (!stopping) {
                if (Instant.now().isAfter(due)) {
                    due = Instant.now().plus(PACE);
                    String id = "demo-%07x".formatted(random.nextInt(1 << 28));
                    byte[] event = PlainJson.write(traffic.next(id, random));
                    var unused = producer.send(
                            new ProducerRecord<>(cluster.topics().raw(), id.getBytes(StandardCharsets.UTF_8), event));
                }
                outcomes.poll().forEach(outcome -> System.out.println(outcome.summary()));
            }
        }
    }

    @Override
    public void close() {
        stopping = true;
        try {
            thread.join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
