package dev.sluice.benchmarks.kafka;

import dev.sluice.app.broker.EmbeddedBroker;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.runtime.TopicSetup;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.benchmarks.process.Scratch;
import dev.sluice.engine.contract.Contracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.IntegerSerializer;

/** A fresh broker in this process, with Sluice's topics, and one side's instances in processes of their own. */
public final class Deployment implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration GLANCE = Duration.ofMillis(25);

    final Side side;
    final Cluster cluster;
    final Admin admin;

    private final Map<String, String> flags;
    private final Scratch scratch;
    private final EmbeddedBroker broker;
    private final List<Process> instances = new ArrayList<>();
    private int events;

    /** The settings are Sluice's, by name. */
    public Deployment(Side side, Path contracts, Map<String, String> settings, Path folder) throws IOException {
        this.side = side;
        int port = Loopback.freePort();
        flags = new HashMap<>(settings);
        flags.put(Catalog.BOOTSTRAP_SERVERS.name(), Loopback.address(port));
        flags.put(Catalog.CONTRACTS.name(), contracts.toString());
        cluster = Cluster.at(Loopback.address(port), Settings.load(null, Map.of(), flags));
        scratch = Scratch.in(folder);
        broker = EmbeddedBroker.start(scratch.resolve("broker"), port);
        admin = cluster.admin();
    }

    /** Returns once every thread of every instance has joined the group. */
    public void start(int count, Map<String, String> environment) throws IOException, InterruptedException {
        TopicSetup.ensure(cluster, Contracts.load(cluster.settings().get(Catalog.CONTRACTS)));
        for (int instance = 0; instance < count; instance++) {
            flags.put(
                    Catalog.DATA_DIR.name(),
                    scratch.resolve("instance-" + instance).toString());
            flags.put(Catalog.HTTP_PORT.name(), Integer.toString(Loopback.freePort()));
            ProcessBuilder program = side.program();
            flags.forEach((name, value) -> program.command().add("--set=" + name + "=" + value));
            program.environment().putAll(environment);
            // A killed process leaves its copy of the native library behind.
            program.environment()
                    .put(
                            "ROCKSDB_SHAREDLIB_DIR",
                            Files.createTempDirectory(scratch.path(), "lib").toString());
            instances.add(program.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start());
        }
        await("its threads to join", () -> hasMembers(count * cluster.settings().get(Catalog.THREADS)));
    }

    /** Of the last instance that was started. */
    public String url() {
        return "http://"
                + Loopback.address(Integer.parseInt(Objects.requireNonNull(flags.get(Catalog.HTTP_PORT.name()))));
    }

    public void await(String what, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (!instances.stream().allMatch(Process::isAlive)) {
                throw new IllegalStateException(side + " stopped during the wait for " + what);
            }
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException(side + ": gave up waiting for " + what);
            }
            Thread.sleep(GLANCE.toMillis());
        }
    }

    /** Numbers that many further events, and gives the first number. An event's number is its record's key. */
    int number(int count) {
        events += count;
        return events - count;
    }

    int events() {
        return events;
    }

    KafkaProducer<Integer, byte[]> producer(Map<String, Object> particular) {
        Map<String, Object> config = new HashMap<>(cluster.producerDefaults());
        config.put("bootstrap.servers", cluster.bootstrapServers());
        config.putAll(particular);
        return new KafkaProducer<>(config, new IntegerSerializer(), new ByteArraySerializer());
    }

    /** Reads what is committed, from the start of every topic whose name begins with one of these. */
    KafkaConsumer<byte[], byte[]> consumer(String... prefixes) {
        KafkaConsumer<byte[], byte[]> consumer = cluster.consumer();
        consumer.assign(consumer.listTopics().values().stream()
                .flatMap(List::stream)
                .filter(partition -> List.of(prefixes).stream().anyMatch(partition.topic()::startsWith))
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
        return consumer;
    }

    KafkaConsumer<byte[], byte[]> outcomeConsumer() {
        return consumer(cluster.topics().validatedPrefix(), cluster.topics().review());
    }

    @Override
    public void close() throws IOException {
        instances.forEach(instance -> instance.destroyForcibly().onExit().join());
        admin.close(Duration.ZERO);
        broker.close();
        scratch.close();
    }

    private boolean hasMembers(int count) {
        try {
            return Cluster.await(admin.describeConsumerGroups(
                                    List.of(cluster.topics().prefix()))
                            .all())
                    .values()
                    .stream()
                    .anyMatch(group -> group.groupState() == GroupState.STABLE
                            && group.members().size() == count);
        } catch (GroupIdNotFoundException e) {
            return false;
        }
    }
}
