package dev.sluice.app.client;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.input.Entries;
import dev.sluice.app.input.Entry;
import dev.sluice.app.registry.AvroEvents;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.event.Limits;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TimeoutException;

/** The work of {@code sluice publish}. */
public final class Publisher {
    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final Optional<AvroEvents> avro;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong unsent = new AtomicLong();
    private volatile boolean brokerLost;

    private Publisher(Producer<byte[], byte[]> producer, String topic, Optional<AvroEvents> avro) {
        this.avro = avro;
        this.producer = producer;
        this.topic = topic;
    }

    public static void publish(Settings settings, Entries files, boolean asAvro) {
        Cluster cluster = Connection.to(settings);
        String topic = cluster.topics().raw();
        Optional<AvroEvents> avro = asAvro ? Optional.of(avroFor(cluster)) : Optional.empty();
        Publisher publisher;
        try (Producer<byte[], byte[]> producer = cluster.producer()) {
            publisher = new Publisher(producer, topic, avro);
            files.read(publisher::send, () -> {});
        }
        System.err.printf("Published %d to %s at %s.%n", publisher.sent.get(), topic, cluster.bootstrapServers());
        if (publisher.unsent.get() > 0) {
            throw CommandFailure.failed(publisher.unsent + " could not be sent");
        }
    }

    private static AvroEvents avroFor(Cluster cluster) {
        try (SchemaRegistry registry = SchemaRegistry.from(cluster.settings())
                .orElseThrow(() -> CommandFailure.usage("--avro needs a registry: set SLUICE_SCHEMA_REGISTRY_URL"))) {
            return new AvroEvents(registry, cluster.topics().raw());
        }
    }

    private void send(Entry entry) {
        String place = entry.place();
        if (brokerLost) {
            throw CommandFailure.failed("Kafka no longer answers. Nothing from " + place + " on was sent.");
        }
        if (entry.tooLarge()) {
            refuse(place, "it is over the limit of " + Limits.MAX_EVENT_BYTES + " bytes");
            return;
        }
        byte[] event = entry.event();
        byte[] key = null;
        try {
            RawEvent read = PlainJson.read(event, RawEvent.class);
            key = read.getRequestId().getBytes(StandardCharsets.UTF_8);
            event = avro.flatMap(writer -> writer.write(read)).orElse(event);
        } catch (MalformedJsonException e) {
            tell(place, "not an event, so it will be a dead letter: " + e.getMessage());
        }
        var unused = producer.send(new ProducerRecord<>(topic, key, event), (written, failure) -> {
            if (failure == null) {
                sent.incrementAndGet();
                return;
            }
            if (failure instanceof TimeoutException) {
                brokerLost = true;
            }
            refuse(place, String.valueOf(failure.getMessage()));
        });
    }

    private void refuse(String place, String reason) {
        unsent.incrementAndGet();
        tell(place, "not sent: " + reason);
    }

    private static void tell(String place, String message) {
        System.err.println(Terminal.printable(place + ": " + message));
    }
}
