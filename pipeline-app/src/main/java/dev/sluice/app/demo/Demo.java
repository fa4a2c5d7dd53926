package dev.sluice.app.demo;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.client.Feed;
import dev.sluice.app.client.Follower;
import dev.sluice.app.client.Sighting;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Feeds sample traffic through the broker, as any producer would, and prints what comes out. */
public final class Demo implements AutoCloseable {
    /** Slow enough to read along. */
    private static final Duration PACE = Duration.ofMillis(400);

    /** The busy caller's responses for each printed one: many until the alert is due, then few, to spare the queue. */
    private static final int UNSHOWN_IN_RUSH = 10;

    private static final int UNSHOWN_LATER = 2;
    private static final Duration RUSH = Duration.ofSeconds(75);
    private static final Duration TIME_TO_READ = Duration.ofSeconds(10);
    private static final String UNSHOWN = "busy-";
    private static final Set<Feed> SHOWN = EnumSet.complementOf(EnumSet.of(Feed.METRICS));

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final Thread thread;
    private volatile boolean stopping;
    private Instant quietUntil = Instant.EPOCH;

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
        Release release = Release.within(traffic);
        Random random = new Random();
        Instant start = Instant.now();
        Instant due = start;
        boolean released = false;
        try (Follower outputs = new Follower(cluster, SHOWN, start);
                Producer<byte[], byte[]> producer = cluster.producer()) {
            while (!stopping) {
                if (Instant.now().isAfter(due)) {
                    due = Instant.now().plus(PACE);
                    if (due.isAfter(quietUntil)) {
                        send(producer, cluster, traffic.next("demo-" + suffix(random), random));
                    }
                    if (release.isPossible()) {
                        if (!released && due.isAfter(start.plus(Release.START))) {
                            released = true;
                            announce(releaseNews());
                        }
                        int count = due.isBefore(start.plus(RUSH)) ? UNSHOWN_IN_RUSH : UNSHOWN_LATER;
                        for (int i = 0; i < count; i++) {
                            send(producer, cluster, release.next(UNSHOWN + suffix(random), released, random));
                        }
                    }
                }
                outputs.poll().forEach(output -> show(output, cluster));
            }
        }
    }

    private void show(Sighting output, Cluster cluster) {
        if (output.feed() == Feed.ALERTS) {
            announce(
                    output.summary(),
                    "See http://%s/#/quality, or run %s gate --contract %s --baseline %s --candidate %s"
                            .formatted(
                                    Loopback.address(cluster.settings().get(Catalog.HTTP_PORT)),
                                    Terminal.launcher(),
                                    Release.CONTRACT,
                                    Release.BEFORE.prompt(),
                                    Release.AFTER.prompt()));
        } else if (!String.valueOf(output.requestId()).startsWith(UNSHOWN)) {
            System.out.println(output.summary());
        }
    }

    private static String releaseNews() {
        return "Prompt %s now takes half of a busy caller's traffic on %s, which is not printed here. An alert will follow."
                .formatted(Release.AFTER.prompt(), Release.MODEL);
    }

    private void announce(String... lines) {
        quietUntil = Instant.now().plus(TIME_TO_READ);
        System.out.println("\n>>> " + String.join("\n>>> ", lines) + "\n");
    }

    private static String suffix(Random random) {
        return "%07x".formatted(random.nextInt(1 << 28));
    }

    private static void send(Producer<byte[], byte[]> producer, Cluster cluster, RawEvent event) {
        byte[] key = event.getRequestId().getBytes(StandardCharsets.UTF_8);
        var unused = producer.send(new ProducerRecord<>(cluster.topics().raw(), key, PlainJson.write(event)));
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
