package dev.sluice.app.runtime;

import static dev.sluice.app.cluster.Cluster.await;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.topology.SluiceTopology;
import dev.sluice.topology.config.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the topics that are missing, changelogs included. One that exists is never changed. */
public final class TopicSetup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
    private static final String MAX_BYTES = "max.message.bytes";
    private static final String MONTH = Long.toString(Duration.ofDays(30).toMillis());

    /** Room for a full batch of the producer, and for any shortened record. */
    private static final int LEAST_MAX_BYTES = 524_288;

    /** Arrival is then the broker's clock, which no producer can get wrong. */
    private static final Map<String, String> RAW = Map.of("message.timestamp.type", "LogAppendTime");

    private static final Map<String, String> KEPT_A_DAY = Map.of("retention.ms", "86400000", "segment.ms", "3600000");
    private static final Map<String, String> KEPT_A_MONTH = Map.of("retention.ms", MONTH);
    private static final Map<String, String> KEPT_FOR_EVER = Map.of("retention.ms", "-1");
    private static final Map<String, String> METRICS = Map.of(
            "cleanup.policy",
            "compact,delete",
            "retention.ms",
            MONTH,
            "segment.ms",
            "600000",
            "compression.type",
            "lz4");

    /** Summed within seconds, so they are bounded by size too. */
    private static final Map<String, String> DELTAS =
            Map.of("compression.type", "lz4", "retention.bytes", "536870912", "segment.bytes", "67108864");

    /** How long a changelog shows that a key was deleted. */
    static final Duration DELETIONS_KEPT = Duration.ofDays(1);

    /** A restart may read a whole changelog, and its active segment is never compacted. */
    private static final Map<String, String> CHANGELOG = Map.of(
            "cleanup.policy",
            "compact",
            "segment.bytes",
            "16777216",
            "segment.ms",
            "600000",
            "delete.retention.ms",
            Long.toString(DELETIONS_KEPT.toMillis()));

    /** An index that was stopped for less than a month still sees every deletion. */
    private static final Map<String, String> QUEUE =
            Map.of("cleanup.policy", "compact", "segment.ms", "3600000", "delete.retention.ms", MONTH);

    private final Admin admin;
    private final Topics topics;
    private final Settings settings;

    private TopicSetup(Admin admin, Cluster cluster) {
        this.admin = admin;
        this.topics = cluster.topics();
        this.settings = cluster.settings();
    }

    /** Gives the size of the largest record that every topic which Sluice writes will take. */
    public static int ensure(Cluster cluster, Contracts contracts) {
        try (Admin admin = cluster.admin()) {
            return new TopicSetup(admin, cluster).ensure(contracts);
        } catch (KafkaException e) {
            throw CommandFailure.usage("cannot set up the topics: " + e.getMessage());
        }
    }

    private int ensure(Contracts contracts) {
        Set<String> existing = await(admin.listTopics().names());
        Map<String, NewTopic> needed = needed(contracts, existing);
        create(needed.values().stream()
                .filter(topic -> !existing.contains(topic.name()))
                .toList());
        needed.keySet().retainAll(existing);
        Map<String, Config> configs = configsOf(needed.keySet());
        checkKeeping(needed, configs);
        configs.remove(topics.raw());
        return maxRecordBytes(configs);
    }

    private Map<String, NewTopic> needed(Contracts contracts, Set<String> existing) {
        int partitions = settings.get(Catalog.TOPICS_PARTITIONS);
        List<NewTopic> all = new ArrayList<>(List.of(
                topic(topics.raw(), partitions, RAW),
                topic(topics.review(), partitions, KEPT_FOR_EVER),
                topic(topics.decisions(), 1, KEPT_A_MONTH),
                topic(topics.verdicts(), 1, KEPT_A_DAY),
                topic(topics.rejected(), partitions, KEPT_A_MONTH),
                topic(topics.queue(), partitions, QUEUE),
                topic(topics.deadLetter(), partitions, KEPT_A_MONTH),
                topic(topics.metrics(), 1, METRICS),
                topic(topics.alerts(), 1, KEPT_A_MONTH),
                topic(topics.arbiter(), partitions, KEPT_A_MONTH),
                topic(topics.repairRequests(), 1, KEPT_A_DAY),
                topic(topics.repairSwitch(), 1, Map.of("cleanup.policy", "compact")),
                topic(topics.metricDeltas(), 1, DELTAS)));
        contracts.all().forEach(contract -> all.add(topic(topics.validated(contract.id()), partitions, Map.of())));
        Map<String, NewTopic> byName = new TreeMap<>();
        all.forEach(topic -> byName.put(topic.name(), topic));
        SluiceTopology.changelogs(topics).forEach((changelog, source) -> {
            int count = existing.contains(source)
                    ? partitionsOf(source)
                    : Objects.requireNonNull(byName.get(source)).numPartitions();
            byName.put(changelog, topic(changelog, count, CHANGELOG));
            if (existing.contains(changelog) && partitionsOf(changelog) != count) {
                throw CommandFailure.usage(
                        "%s must have as many partitions as %s, which has %d".formatted(changelog, source, count));
            }
        });
        return byName;
    }

    private NewTopic topic(String name, int partitions, Map<String, String> particular) {
        Map<String, String> config = new TreeMap<>(particular);
        // The broker's defaults must not undo what is promised.
        config.putIfAbsent(Keeping.POLICY, "delete");
        if (config.containsKey(Keeping.TIME)) {
            config.put(Keeping.SIZE, Keeping.UNLIMITED);
        }
        int maxBytes = settings.get(Catalog.TOPICS_MAX_RECORD_BYTES);
        config.put(MAX_BYTES, Integer.toString(maxBytes));
        // Kafka refuses a record that is larger than a segment.
        config.computeIfPresent(
                "segment.bytes", (key, bytes) -> Integer.toString(Math.max(Integer.parseInt(bytes), maxBytes)));
        return new NewTopic(
                        name,
                        Optional.of(partitions),
                        settings.find(Catalog.TOPICS_REPLICAS).map(Integer::shortValue))
                .configs(config);
    }

    private int partitionsOf(String topic) {
        return await(admin.describeTopics(List.of(topic)).allTopicNames())
                .values()
                .iterator()
                .next()
                .partitions()
                .size();
    }

    private void create(List<NewTopic> missing) {
        var results = admin.createTopics(missing).values();
        List<String> refused = new ArrayList<>();
        for (NewTopic topic : missing) {
            try {
                await(Objects.requireNonNull(results.get(topic.name())));
            } catch (KafkaException e) {
                // Another instance may have been quicker.
                if (!(e instanceof TopicExistsException)) {
                    refused.add("  %s, partitions: %d, %s: %s"
                            .formatted(topic.name(), topic.numPartitions(), topic.configs(), e.getMessage()));
                }
            }
        }
        if (!refused.isEmpty()) {
            throw CommandFailure.usage(
                    "these topics are missing, and Sluice could not create them:\n" + String.join("\n", refused));
        }
    }

    private Map<String, Config> configsOf(Set<String> names) {
        List<ConfigResource> resources = names.stream()
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList();
        Map<String, Config> configs = new TreeMap<>();
        admin.describeConfigs(resources).values().forEach((topic, config) -> {
            try {
                configs.put(topic.name(), await(config));
            } catch (AuthorizationException e) {
                throw CommandFailure.usage("Sluice may not read the settings of " + topic.name()
                        + ". Allow it DescribeConfigs on its topics.");
            }
        });
        return configs;
    }

    /** A broker that creates topics on demand gives them its own defaults, which drop records after a week. */
    private void checkKeeping(Map<String, NewTopic> needed, Map<String, Config> configs) {
        List<String> losses = new ArrayList<>();
        Map<String, String> shortfalls = new TreeMap<>();
        configs.forEach((name, config) -> {
            Keeping keeping =
                    new Keeping(Objects.requireNonNull(needed.get(name)).configs(), config);
            keeping.shortfall().ifPresent(remedy -> shortfalls.put(name, remedy));
            if (name.equals(topics.raw()) || name.equals(topics.decisions())) {
                // Their producers own these, and may mean it.
                keeping.loss().ifPresent(loss -> LOG.warn("{} {}", name, loss));
            } else {
                keeping.loss().ifPresent(loss -> losses.add("  " + name + " " + loss));
            }
        });
        if (!losses.isEmpty()) {
            throw CommandFailure.usage("these topics would lose records:\n" + String.join("\n", losses));
        }
        shortfalls.forEach((name, remedy) -> LOG.warn("{} drops records earlier than it should: set {}", name, remedy));
    }

    private int maxRecordBytes(Map<String, Config> written) {
        int wanted = settings.get(Catalog.TOPICS_MAX_RECORD_BYTES);
        Map<String, Integer> smaller = new TreeMap<>();
        written.forEach((topic, config) -> {
            int limit = Integer.parseInt(config.get(MAX_BYTES).value());
            if (limit < wanted) {
                smaller.put(topic, limit);
            }
        });
        int least = smaller.values().stream().reduce(wanted, Math::min);
        if (least < LEAST_MAX_BYTES) {
            throw CommandFailure.usage("Sluice needs a %s of %d or more on its topics, and found %s"
                    .formatted(MAX_BYTES, LEAST_MAX_BYTES, smaller));
        }
        if (least < wanted) {
            LOG.warn(
                    "Outcomes over {} bytes will be shortened or dead-lettered. Raise {} on {}",
                    least,
                    MAX_BYTES,
                    smaller.keySet());
        }
        return least;
    }
}
