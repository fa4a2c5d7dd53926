package dev.sluice.app.runtime;

import dev.sluice.app.cluster.Buffers;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.StreamsConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The configuration of Kafka Streams: Sluice's defaults, under the user's Kafka settings. */
public final class StreamsSettings {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsSettings.class);

    /** Kafka settings that other parts of Sluice depend on, and the settings that govern them. */
    private static final Map<String, String> GOVERNED = Map.of(
            "application.id", Catalog.TOPICS_PREFIX.name(),
            "state.dir", Catalog.DATA_DIR.name(),
            "max.request.size", Catalog.TOPICS_MAX_RECORD_BYTES.name());

    private StreamsSettings() {}

    public static StreamsConfig of(Cluster cluster, Path stateDirectory, Map<String, Object> ofCommand) {
        Settings settings = cluster.settings();
        // With no client prefix, so that the user's setting wins whether it has one or not.
        Map<String, Object> config = new HashMap<>(cluster.producerDefaults());
        config.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
        config.put("commit.interval.ms", settings.get(Catalog.COMMIT_INTERVAL).toMillis());
        config.put("num.stream.threads", settings.get(Catalog.THREADS));
        // A task has one input, so it has nothing to wait for, and asking costs time on every record.
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        config.putAll(Cluster.GROUP_TIMING);
        // Keeps uncommitted writes off the disk, so that a task does not start corrupted after a crash.
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.putAll(Buffers.ofStreams(settings.get(Catalog.THREADS)));
        config.put(StreamsConfig.STATESTORE_UNCOMMITTED_MAX_BYTES_CONFIG, Buffers.uncommittedBytes());
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, StoreMemory.class);
        // Older state could catch up with its changelog and miss a deletion, and so settle a record twice.
        config.put(StreamsConfig.STATE_CLEANUP_DIR_MAX_AGE_MS_CONFIG, TopicSetup.DELETIONS_KEPT.toMillis() / 2);
        config.putAll(ofCommand);
        config.putAll(settings.kafka());
        config.put("application.id", cluster.topics().prefix());
        config.put("bootstrap.servers", cluster.bootstrapServers());
        config.put("state.dir", stateDirectory.toString());
        if (!StreamsConfig.EXACTLY_ONCE_V2.equals(config.get("processing.guarantee"))) {
            LOG.warn("Exactly-once processing is off: a crash can repeat outcomes and their counts");
        }
        return new StreamsConfig(config);
    }

    /** Names every Kafka setting that Kafka would refuse. A name that it does not know may be a plug-in's, and passes. */
    static List<String> faults(Settings settings) {
        List<String> faults = new ArrayList<>();
        new TreeMap<>(settings.kafka()).forEach((given, value) -> {
            String name = given.replaceFirst("^((main|restore|global)\\.)?(consumer|producer|admin)\\.", "");
            ConfigDef.ConfigKey key = Stream.of(
                            StreamsConfig.configDef(),
                            ProducerConfig.configDef(),
                            ConsumerConfig.configDef(),
                            AdminClientConfig.configDef())
                    .filter(definition -> definition.names().contains(name))
                    .map(definition -> definition.configKeys().get(name))
                    .findFirst()
                    .orElse(null);
            if (GOVERNED.containsKey(name)) {
                faults.add("kafka." + given + " follows from " + GOVERNED.get(name) + "; set that instead");
            } else if (key == null) {
                LOG.warn("kafka.{} is not a setting that Kafka knows; it is passed on as it is", given);
            } else if (!accepts(key, value)) {
                faults.add("kafka." + given + " must be of type " + key.type
                        + (key.validator == null ? "" : ", in " + key.validator));
            }
        });
        return faults;
    }

    private static boolean accepts(ConfigDef.ConfigKey key, String text) {
        try {
            Object value = ConfigDef.parseType(key.name, text, key.type);
            if (key.validator != null) {
                key.validator.ensureValid(key.name, value);
            }
            return true;
        } catch (ConfigException e) {
            // Kafka fills in ${provider:...} itself, later.
            return text.contains("${");
        }
    }
}
