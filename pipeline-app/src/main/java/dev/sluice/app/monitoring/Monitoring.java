package dev.sluice.app.monitoring;

import dev.sluice.app.access.Access;
import dev.sluice.app.access.Role;
import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import io.javalin.config.RoutesConfig;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;

/** What an instance tells the outside of itself: {@code /metrics}, and the alerts' webhook. */
public final class Monitoring implements AutoCloseable {
    private static final String TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8";
    private static final Duration[] PROCESSING_BUCKETS = LongStream.of(
                    25, 50, 100, 250, 500, 1_000, 2_500, 10_000, 50_000, 250_000, 1_000_000, 5_000_000)
            .mapToObj(microseconds -> Duration.ofNanos(1_000 * microseconds))
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private final Lock scraping = new ReentrantLock(true);
    private final Access access;

    public Monitoring(Access access) {
        this.access = access;
        List.<MeterBinder>of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics(),
                        new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/metrics", request -> {
            access.admit(request, Role.MONITOR);
            request.contentType(TEXT_FORMAT).result(scrape());
        });
    }

    public Gauges gauges() {
        return new Gauges(registry);
    }

    /** Takes the nanoseconds that one input took. */
    public LongConsumer processingTime() {

        Timer timer = Timer.builder("sluice.processing")
                .description("Time from reading an input to handing its outcome on")
                .serviceLevelObjectives(PROCESSING_BUCKETS)
                .register(registry);
        return nanoseconds -> timer.record(nanoseconds, TimeUnit.NANOSECONDS);
    }

    /** Starts what reads from Kafka, each on a thread of its own, and returns at once. */
    public AutoCloseable connect(Cluster cluster, Topology topology) {
        OpenRegressions regressions = new OpenRegressions(registry);
        List<Background> threads = new ArrayList<>(List.of(
                new Background("outcome-counters", new OutcomeCounters(cluster, registry, scraping)::follow),
                new Background("consumer-lag", new Lag(cluster, sources(topology), registry)::follow),
                new Background("open-regressions", () -> regressions.follow(cluster))));
        cluster.settings()
                .find(Catalog.ALERTS_WEBHOOK_URL)
                .map(url -> new Webhook(url, Webhook.Timing.USUAL, registry))
                .ifPresent(webhook -> threads.add(new Background("alert-webhook", () -> webhook.follow(cluster))));
        threads.forEach(Background::start);
        return () -> threads.forEach(Background::close);
    }

    @Override
    public void close() {
        collections.close();
    }

    private byte[] scrape() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        scraping.lock();
        try {
            registry.scrape(text, TEXT_FORMAT);
        } finally {
            scraping.unlock();
        }
        return text.toByteArray();
    }

    private static Set<String> sources(Topology topology) {
        return topology.describe().subtopologies().stream()
                .flatMap(part -> part.nodes().stream())
                .filter(TopologyDescription.Source.class::isInstance)
                .flatMap(source -> ((TopologyDescription.Source) source).topicSet().stream())
                .collect(Collectors.toSet());
    }
}
