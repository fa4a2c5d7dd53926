package dev.sluice.app.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cluster.Cluster;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Publishes the traffic in order, and through outages. A resend may land on another partition than its original. */
final class Sender implements AutoCloseable {
    static final int PARTITIONS = 4;
    static final int FLAT_OUT = 100_000;

    private static final int MOST_AHEAD = 50_000;
    private static final int TICKS_A_SECOND = 20;

    private final Traffic traffic;
    private final Checker checker;
    private final String topic;
    private final Producer<byte[], byte[]> producer;
    private volatile int sent;
    private volatile int limit;
    private volatile int perSecond;
    private volatile int schemaId;

    Sender(Cluster cluster, Traffic traffic, Checker checker) {
        this.traffic = traffic;
        this.checker = checker;
        topic = cluster.topics().raw();
        producer = cluster.producer(Map.of("batch.size", 65_536, "delivery.timeout.ms", 600_000));
    }

    void pace(int inputsPerSecond, int upTo) {
        perSecond = inputsPerSecond;
        limit = upTo;
    }

    /** Gives the number of a coming input that will bear this id. */
    int frameWith(int id) {
        schemaId = id;
        return IntStream.iterate(sent + 1, input -> input + 1)
                .filter(input -> traffic.input(input).kind() == Job.Kind.FRAMED)
                .findFirst()
                .orElseThrow();
    }

    int sent() {
        return sent;
    }

    void step() throws InterruptedException {
        int end = Math.min(Math.min(limit, checker.caughtUpTo() + MOST_AHEAD), sent + perSecond / TICKS_A_SECOND);
        for (int input = sent; input < end; input++) {
            Job job = traffic.input(input);
            var record = new ProducerRecord<>(topic, input % PARTITIONS, bytes(job.requestId()), value(job));
            record.headers().add(Outcome.INPUT, bytes(input)).add(Outcome.SENT, bytes(System.currentTimeMillis()));
            // A send that fails shows at the end, as an input that the raw topic lacks.
            var unused = producer.send(record);
            sent = input + 1;
        }
        Thread.sleep(1000 / TICKS_A_SECOND);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private byte[] value(Job job) {
        byte[] event = bytes(job.event());
        return job.kind() != Job.Kind.FRAMED || schemaId == 0
                ? event
                : ByteBuffer.allocate(1 + Integer.BYTES + event.length)
                        .put((byte) 0)
                        .putInt(schemaId)
                        .put(event)
                        .array();
    }

    private static byte[] bytes(Object value) {
        return value.toString().getBytes(UTF_8);
    }
}
