package dev.sluice.topology;

import dev.sluice.topology.arbiter.Arbiter;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.decision.DecisionIntake;
import dev.sluice.topology.inspection.IntakeStage;
import dev.sluice.topology.inspection.Passage;
import dev.sluice.topology.inspection.Router;
import dev.sluice.topology.inspection.Stage;
import dev.sluice.topology.intake.Parking;
import dev.sluice.topology.metrics.Alerts;
import dev.sluice.topology.metrics.MetricTotals;
import dev.sluice.topology.outcome.Deliveries;
import dev.sluice.topology.store.StoredFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.TopicNameExtractor;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The graph: inspection, the arbiter, the metrics and the intake of decisions, joined only by topics. A shared node or
 * store would fuse two of them, so each has its own sinks. State is found by these names, which a test pins.
 */
public final class SluiceTopology {
    private static final String ARBITER = "arbiter";

    private final Topology graph = new Topology();
    private final TopologyOptions options;
    private final Topics topics;

    private SluiceTopology(TopologyOptions options) {
        this.options = options;
        this.topics = options.topics();
    }

    public static Topology build(TopologyOptions options) {
        return build(options, nanoseconds -> {});
    }

    /** {@code timer} is told, on a stream thread, the nanoseconds that each input took. */
    public static Topology build(TopologyOptions options, LongConsumer timer) {
        SluiceTopology topology = new SluiceTopology(options);
        topology.addInspection(timer);
        topology.addArbiter();
        topology.addMetrics();
        topology.addDecisions();
        return topology.graph;
    }

    /** Each changelog topic, with the topic whose partitions it must match. */
    public static Map<String, String> changelogs(Topics topics) {
        return Map.ofEntries(
                Map.entry(topics.changelog(Parking.STORE), topics.raw()),
                Map.entry(topics.changelog(Parking.DECISIONS_STORE), topics.decisions()),
                Map.entry(topics.changelog(Outlets.ROUTE.deltaStore()), topics.raw()),
                Map.entry(topics.changelog(Outlets.ARBITER.deltaStore()), topics.arbiter()),
                Map.entry(topics.changelog(Names.REPAIR_ATTEMPTS), topics.arbiter()),
                Map.entry(topics.changelog(Names.REPAIR_WAITING), topics.arbiter()),
                Map.entry(topics.changelog(Names.QUEUE_ITEMS), topics.arbiter()),
                Map.entry(topics.changelog(Names.GIVEN_VERDICTS), topics.arbiter()),
                Map.entry(topics.changelog(Names.ALERT_HISTORY), topics.metricDeltas()),
                Map.entry(topics.changelog(Names.GATHERED_DELTAS), topics.metricDeltas()),
                Map.entry(topics.changelog(Names.METRIC_TOTALS), topics.metricDeltas()));
    }

    private void addInspection(LongConsumer timer) {
        ByteArrayDeserializer bytes = new ByteArrayDeserializer();
        graph.addSource(AutoOffsetReset.earliest(), "raw-in", SluiceTopology::timestamp, bytes, bytes, topics.raw());
        graph.addProcessor("intake", () -> new IntakeStage(options, timer), "raw-in")
                .addStateStore(onDisk(Parking.STORE, StoredFormat.PARKED.serde()), "intake")
                .addProcessor("clean", () -> new Stage(Passage::clean), "intake")
                .addProcessor("parse", () -> new Stage(Passage::parse), "clean")
                .addProcessor("validate", () -> new Stage(Passage::validate), "parse")
                .addProcessor("repair-by-rule", () -> new Stage(Passage::repair), "validate")
                .addProcessor("rules", () -> new Stage(Passage::rules), "repair-by-rule")
                .addProcessor("route", () -> new Router(options), "rules");
        addOutlets(Outlets.ROUTE, "route");
    }

    private void addArbiter() {
        graph.addSource("arbiter-in", new StringDeserializer(), new ByteArrayDeserializer(), topics.arbiter())
                .addProcessor(ARBITER, () -> new Arbiter(options), "arbiter-in")
                .addStateStore(onDisk(Names.QUEUE_ITEMS, Serdes.ByteArray()), ARBITER)
                .addStateStore(onDisk(Names.GIVEN_VERDICTS, Serdes.ByteArray()), ARBITER)
                .addStateStore(onDisk(Names.REPAIR_ATTEMPTS, Serdes.ByteArray()), ARBITER)
                .addStateStore(onDisk(Names.REPAIR_WAITING, StoredFormat.HELD_ANSWER.serde()), ARBITER)
                .addSink(
                        Names.REPAIR_REQUESTS_OUT,
                        topics.repairRequests(),
                        new StringSerializer(),
                        new ByteArraySerializer(),
                        firstPartition(),
                        ARBITER);
        addByteSink(Names.REVIEW_OUT, topics.review(), ARBITER);
        addByteSink(Names.QUEUE_OUT, topics.queue(), ARBITER);
        addByteSink(Names.REJECTED_OUT, topics.rejected(), ARBITER);
        addByteSink(Names.VERDICTS_OUT, topics.verdicts(), ARBITER);
        addOutlets(Outlets.ARBITER, ARBITER);
    }

    private void addDecisions() {
        ByteArrayDeserializer bytes = new ByteArrayDeserializer();
        graph.addSource(
                AutoOffsetReset.earliest(),
                "decisions-in",
                SluiceTopology::timestamp,
                bytes,
                bytes,
                topics.decisions());
        graph.addProcessor("decision-intake", () -> new DecisionIntake(options), "decisions-in")
                .addStateStore(onDisk(Parking.DECISIONS_STORE, StoredFormat.PARKED.serde()), "decision-intake");
        addByteSink(Names.COMMANDS_OUT, topics.arbiter(), "decision-intake");
        addByteSink(Names.MALFORMED_OUT, topics.verdicts(), "decision-intake");
    }

    private void addMetrics() {
        graph.addSource("deltas-in", new StringDeserializer(), new ByteArrayDeserializer(), topics.metricDeltas())
                .addProcessor("sum-metrics", () -> new MetricTotals(options), "deltas-in")
                .addStateStore(journal(Names.GATHERED_DELTAS), "sum-metrics")
                .addStateStore(onDisk(Names.METRIC_TOTALS, Serdes.ByteArray()), "sum-metrics")
                .addSink(
                        Names.METRICS_OUT,
                        topics.metrics(),
                        new StringSerializer(),
                        new ByteArraySerializer(),
                        "sum-metrics")
                .addProcessor(Names.ALERTS, () -> new Alerts(options), "sum-metrics")
                .addStateStore(onDisk(Names.ALERT_HISTORY, Serdes.ByteArray()), Names.ALERTS)
                .addSink(
                        "alerts-out", topics.alerts(), new StringSerializer(), new ByteArraySerializer(), Names.ALERTS);
    }

    private void addOutlets(Outlets outlets, String processor) {
        TopicNameExtractor<byte[], Deliveries.Delivery> topic = (key, delivery, context) -> delivery.topic();
        graph.addSink(
                outlets.validated(), topic, new ByteArraySerializer(), (name, delivery) -> delivery.value(), processor);
        graph.addSink(
                outlets.arbiter(), topics.arbiter(), new StringSerializer(), new ByteArraySerializer(), processor);
        addByteSink(outlets.deadLetter(), topics.deadLetter(), processor);
        addTally(outlets.deltaStore(), outlets.deltas(), processor);
    }

    private void addTally(String store, String sink, String processor) {
        // One task sums all deltas: they are few, and the cap on a window's groups needs a single owner.
        graph.addStateStore(journal(store), processor)
                .addSink(
                        sink,
                        topics.metricDeltas(),
                        new StringSerializer(),
                        new ByteArraySerializer(),
                        firstPartition(),
                        processor);
    }

    private void addByteSink(String name, String topic, String parent) {
        graph.addSink(name, topic, new ByteArraySerializer(), new ByteArraySerializer(), parent);
    }

    @SuppressWarnings("removal") // The one abstract method of StreamPartitioner is deprecated.
    private static <V> StreamPartitioner<String, V> firstPartition() {
        return (topic, key, value, partitions) -> Optional.of(Set.of(0));
    }

    private static <V> StoreBuilder<KeyValueStore<String, V>> onDisk(String name, Serde<V> values) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.String(), values);
    }

    private static StoreBuilder<KeyValueStore<Integer, byte[]>> journal(String name) {
        return Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(name), Serdes.Integer(), Serdes.ByteArray())
                .withCachingEnabled();
    }

    /** Kafka's default stops the client at a record without a timestamp. */
    @SuppressWarnings("UnusedVariable") // The signature is that of a TimestampExtractor.
    private static long timestamp(ConsumerRecord<Object, Object> record, long partitionTime) {
        return Math.max(record.timestamp(), 0);
    }
}
