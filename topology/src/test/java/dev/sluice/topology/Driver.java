package dev.sluice.topology;

import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.MetricTotals;
import dev.sluice.topology.metrics.Tally;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.BytesDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.internals.WrappedStateStore;
import org.apache.kafka.streams.test.TestRecord;

/** The topology under test, with a wall clock that the test moves. */
final class Driver implements AutoCloseable {
    static final TopologyOptions.Queue QUEUE = new TopologyOptions.Queue(
            Duration.ofMinutes(10), Duration.ofDays(30), Duration.ofDays(7), request -> false);

    private final TopologyTestDriver driver;
    private Instant now;

    Driver(TopologyOptions options, Path state, Instant start) {
        Properties config = new Properties();
        config.put("state.dir", state.toString());
        config.put("application.id", "sluice");
        // As in production: these stores answer some range queries differently.
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("enable.transactional.statestores", true);
        driver = new TopologyTestDriver(SluiceTopology.build(options), config, start);
        now = start;
    }

    Instant now() {
        return now;
    }

    void advance(Duration time) {
        now = now.plus(time);
        driver.advanceWallClockTime(time);
    }

    void send(String topic, TestRecord<String, byte[]> record) {
        driver.createInputTopic(topic, new StringSerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    /** What the topic has got since it was last read. */
    List<TestRecord<String, byte[]>> read(String topic) {
        return driver.createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    <T extends SpecificRecordBase> List<T> read(String topic, Class<T> type) {
        return read(topic).stream()
                .map(record -> PlainJson.read(record.value(), type))
                .toList();
    }

    /** The latest of the records that the next forward brings, for each key. */
    List<MetricsRecord> metrics() {
        advance(Tally.FORWARD_INTERVAL);
        advance(MetricTotals.SUM_INTERVAL);
        TreeMap<String, MetricsRecord> latest = new TreeMap<>();
        read("sluice.metrics")
                .forEach(record -> latest.put(record.key(), PlainJson.read(record.value(), MetricsRecord.class)));
        return List.copyOf(latest.values());
    }

    /** The same for keys that are no text. */
    List<TestRecord<Bytes, byte[]>> readBytes(String topic) {
        return driver.createOutputTopic(topic, new BytesDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    /** Puts a changelog's record into its store, below the store's serdes. */
    @SuppressWarnings("unchecked")
    void restore(String store, byte[] key, byte[] value) {
        var typed = (WrappedStateStore<?, ?, ?>) driver.getKeyValueStore(store);
        ((KeyValueStore<Bytes, byte[]>) typed.wrapped()).put(Bytes.wrap(key), value);
    }

    int entriesIn(String store) {
        int count = 0;
        try (var all = driver.getKeyValueStore(store).all()) {
            for (; all.hasNext(); all.next()) {
                count++;
            }
        }
        return count;
    }

    Set<String> topicsWritten() {
        return driver.producedTopicNames();
    }

    @Override
    public void close() {
        driver.close();
    }
}
