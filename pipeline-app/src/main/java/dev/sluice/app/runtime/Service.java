package dev.sluice.app.runtime;

import dev.sluice.app.access.Access;
import dev.sluice.app.avro.AvroOutputs;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.http.Health;
import dev.sluice.app.http.HttpServer;
import dev.sluice.app.monitoring.Monitoring;
import dev.sluice.app.provider.Provider;
import dev.sluice.app.quality.QualityApi;
import dev.sluice.app.registry.FramedInput;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.repair.RepairCounters;
import dev.sluice.app.repair.RepairWorker;
import dev.sluice.app.review.ReviewApi;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.topology.SluiceTopology;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.TopologyOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.streams.Topology;

/** What {@code dev} and {@code run} share: a data directory, the HTTP server, the topology and the repair worker. */
public final class Service {
    private static final Duration BROKER_PATIENCE = Duration.ofSeconds(30);

    private final Lifetime lifetime;
    private final DataDirectory data;
    private final Optional<Provider> provider;
    private final ReviewApi reviews;
    private final QualityApi quality;
    private final Monitoring monitoring;
    private final RepairCounters repairCounters = new RepairCounters();
    private volatile Supplier<Health> health = () -> Health.STARTING;

    private Service(
            Lifetime lifetime,
            DataDirectory data,
            Optional<Provider> provider,
            ReviewApi reviews,
            QualityApi quality,
            Monitoring monitoring) {
        this.quality = quality;
        this.monitoring = monitoring;
        this.reviews = reviews;
        this.lifetime = lifetime;
        this.data = data;
        this.provider = provider;
    }

    /** Takes the data directory and the HTTP port, so that a clash shows before anything slow starts. */
    public static Service open(Lifetime lifetime, Settings settings, String httpHost) {

        Optional<Provider> provider = Provider.from(settings).map(lifetime::own);
        Access access = new Access(settings, httpHost);
        ReviewApi reviews = new ReviewApi(access);
        QualityApi quality = new QualityApi(access);
        Monitoring monitoring = lifetime.own(new Monitoring(access));
        Service service = new Service(
                lifetime,
                lifetime.own(DataDirectory.lock(settings.get(Catalog.DATA_DIR))),
                provider,
                reviews,
                quality,
                monitoring);
        monitoring.gauges().state(service::health);
        lifetime.own(HttpServer.start(
                httpHost,
                settings.get(Catalog.HTTP_PORT),
                service::health,
                List.of(access::addTo, reviews::addTo, quality::addTo, monitoring::addTo)));
        return service;
    }

    public DataDirectory data() {
        return data;
    }

    /** Runs until the process is told to stop, and calls {@code whenReady} once records flow. */
    public void run(Cluster cluster, ContractSource source, Contracts contracts, Runnable whenReady)
            throws InterruptedException {
        Settings settings = cluster.settings();
        String clusterId = cluster.reach(BROKER_PATIENCE);
        int maxRecordBytes = TopicSetup.ensure(cluster, contracts);
        ContractWatch watch = lifetime.own(new ContractWatch(source, contracts, next -> {
            if (TopicSetup.ensure(cluster, next) < maxRecordBytes) {
                throw new IllegalStateException(
                        "a topic has a max.message.bytes under " + maxRecordBytes + "; raise it, or restart");
            }
        }));
        watch.start();
        Duration maxWait = settings.get(Catalog.SCHEMA_REGISTRY_MAX_WAIT);
        FramedInput input =
                lifetime.own(new FramedInput(SchemaRegistry.from(settings).map(lifetime::own), maxWait));
        Optional<AvroOutputs> avro =
                AvroOutputs.start(cluster, data.root(), watch).map(lifetime::own);
        LongSupplier knownAt =
                avro.map(outputs -> outputs.knownAt(watch::knownAt)).orElse(watch::knownAt);
        TopologyOptions options = new TopologyOptions(
                cluster.topics(),
                avro.isPresent() ? avro.get() : watch,
                settings.get(Catalog.CONTRACT_GRACE),
                avro.map(AvroOutputs::encoder).orElse(OutputEncoder.PLAIN_JSON),
                maxRecordBytes,
                new TopologyOptions.Windows(
                        settings.get(Catalog.METRICS_WINDOW),
                        settings.get(Catalog.METRICS_LATENESS),
                        settings.get(Catalog.METRICS_MAX_GROUPS)),
                new TopologyOptions.Repairs(
                        provider.isPresent(),
                        settings.get(Catalog.REPAIR_DEADLINE),
                        settings.get(Catalog.REPAIR_RETENTION)),
                new TopologyOptions.Queue(
                        settings.get(Catalog.REVIEW_CLAIM),
                        settings.get(Catalog.REVIEW_RETENTION),
                        settings.get(Catalog.AUDIT_RETENTION),
                        reviews::mayHold),
                new TopologyOptions.Inputs(
                        input,
                        // A contract that the registry has not given within the longest wait counts as unknown.
                        () -> Math.max(knownAt.getAsLong(), System.currentTimeMillis() - maxWait.toMillis())));
        BrokerWatch broker = lifetime.own(BrokerWatch.start(cluster));
        Topology topology = SluiceTopology.build(options, monitoring.processingTime());
        // As the same member again, a process that follows a crash keeps its tasks, with no wait for a time-out.
        Map<String, Object> member = Map.of("group.instance.id", data.memberId());
        Pipeline started =
                lifetime.own(new Pipeline(topology, StreamsSettings.of(cluster, data.state(clusterId), member)));
        health = () -> broker.qualify(started.health());
        started.start();
        lifetime.own(
                StateDates.keep(data.state(clusterId).resolve(cluster.topics().prefix()), started::runningTasks));
        lifetime.own(reviews.connect(cluster, data.reviewIndex(), options.contracts()));
        lifetime.own(quality.connect(cluster, data.qualityArchive()));
        lifetime.own(monitoring.connect(cluster, topology));
        monitoring.gauges().streamThreads(started::threadsAlive);
        monitoring
                .gauges()
                .reloadFaults(() -> watch.faults().size()
                        + avro.map(outputs -> outputs.faults().size()).orElse(0));
        monitoring.gauges().registryWait(input::longestWait);
        monitoring.gauges().backlog(reviews::backlog);
        if (provider.isPresent()) {
            monitoring.gauges().repairs(repairCounters, settings.get(Catalog.REPAIR_DAILY_TOKENS));
        }
        // Owned last, so that it stops first and the topology can still take its last results.
        provider.ifPresent(model -> lifetime.own(
                RepairWorker.start(cluster, model, options.contracts(), options.maxRecordBytes(), repairCounters)));
        if (started.awaitRunning()) {
            whenReady.run();
        }
        started.awaitStop();
    }

    private Health health() {
        return health.get();
    }
}
