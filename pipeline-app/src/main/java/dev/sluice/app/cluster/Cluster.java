package dev.sluice.app.cluster;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.topology.config.Topics;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One deployment's Kafka cluster and topics, and the clients that reach them with the user's Kafka settings. */
public record Cluster(String bootstrapServers, Topics topics, Settings settings) {
    /** After a crash, work waits this long for the dead instance. */
    public static final Map<String, Object> GROUP_TIMING =
            Map.of("session.timeout.ms", 10_000, "heartbeat.interval.ms", 1_000);

    private static final long DEFAULT_BUFFER_BYTES = 32L * 1024 * 1024;

    public static Cluster at(String bootstrapServers, Settings settings) {
        return new Cluster(bootstrapServers, new Topics(settings.get(Catalog.TOPICS_PREFIX)), settings);
    }

    /** Gives the cluster's id, or fails with a message for the user once patience runs out. */
    public String reach(Duration patience) {
        Admin admin = admin();
        try {
            return await(admin.describeCluster(new DescribeClusterOptions().timeoutMs((int) patience.toMillis()))
                    .clusterId());
        } catch (TimeoutException e) {
            throw CommandFailure.usage(
                    "no Kafka broker answered at %s within %d seconds. Check the address and the security settings."
                            .formatted(bootstrapServers, patience.toSeconds()));
        } catch (KafkaException e) {
            throw cannotConnect(e);
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    public Admin admin() {
        return open(() -> Admin.create(config("admin.", Map.of())));
    }

    public KafkaProducer<byte[], byte[]> producer() {
        return producer(Map.of());
    }

    /** The same, with settings that the user's do not override. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, Object> fixed) {
        Map<String, Object> config = config("producer.", producerDefaults());
        config.putAll(fixed);
        return open(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** Reads committed records only, and belongs to no group. */
    public KafkaConsumer<byte[], byte[]> consumer() {
        return consumer(Map.of());
    }

    /** The same, in a group. It commits only when told to, and keeps its partitions when others join. */
    public KafkaConsumer<byte[], byte[]> member(String group) {
        return member(group, Map.of());
    }

    /** The same, with settings that the user's do not override. */
    public KafkaConsumer<byte[], byte[]> member(String group, Map<String, Object> more) {
        Map<String, Object> fixed = new HashMap<>(more);
        fixed.putAll(Map.of(
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "partition.assignment.strategy",
                CooperativeStickyAssignor.class.getName()));
        return consumer(fixed);
    }

    private KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> fixed) {
        Map<String, Object> config = config("consumer.", GROUP_TIMING);
        Buffers.ofConsumer().forEach(config::putIfAbsent);
        config.putIfAbsent("auto.offset.reset", "earliest");
        config.put("isolation.level", "read_committed");
        config.put("allow.auto.create.topics", false);
        config.keySet().removeIf(name -> name.startsWith("group."));
        config.putAll(fixed);
        return open(() -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    public Map<String, Object> producerDefaults() {
        int maxRecordBytes = settings.get(Catalog.TOPICS_MAX_RECORD_BYTES);
        return Map.of(
                "acks",
                "all",
                "batch.size",
                262_144,
                "max.request.size",
                maxRecordBytes,
                "buffer.memory",
                Math.max(DEFAULT_BUFFER_BYTES, 2L * maxRecordBytes));
    }

    /** The result of an admin call; its failure is thrown as Kafka's own exception. */
    public static <T> T await(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
        }
    }

    private Map<String, Object> config(String clientPrefix, Map<String, Object> defaults) {
        Map<String, Object> config = new HashMap<>(defaults);
        config.putAll(settings.kafka());
        settings.kafka().forEach((name, value) -> {
            if (name.startsWith(clientPrefix)) {
                config.put(name.substring(clientPrefix.length()), value);
            }
        });
        config.put("bootstrap.servers", bootstrapServers);
        return config;
    }

    private <T> T open(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            throw cannotConnect(e);
        }
    }

    private CommandFailure cannotConnect(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        // Kafka's parser quotes the word at which a JAAS line goes wrong, and that may be the password.
        boolean jaas = Arrays.stream(cause.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"));
        String reason = jaas
                ? "kafka.sasl.jaas.config is not a valid JAAS line"
                : cause.getClass().getSimpleName() + ": " + cause.getMessage();
        return CommandFailure.usage("cannot connect to Kafka at " + bootstrapServers + ": " + reason);
    }
}
