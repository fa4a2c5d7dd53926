package dev.sluice.app.broker;

import dev.sluice.app.cli.CommandFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.function.Consumer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import scala.Option;

/** A real single-node Kafka cluster in this process, on loopback. Its data outlives the process. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final int NODE_ID = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private static final Duration FENCING_PATIENCE = Duration.ofMinutes(1);

    private final KafkaRaftServer server;
    private final int port;

    private EmbeddedBroker(KafkaRaftServer server, int port) {
        this.server = server;
        this.port = port;
    }

    /** Returns once the broker serves clients. The caller makes sure that no other process uses the directory. */
    public static EmbeddedBroker start(Path directory, int port) {
        return start(directory, port, config -> {});
    }

    /** The same, with the broker's settings changed first. */
    public static EmbeddedBroker start(Path directory, int port, Consumer<Properties> change) {
        String logs = directory.toAbsolutePath().toString();
        if (logs.contains(",")) {
            throw CommandFailure.usage(
                    "Kafka cannot keep its data in " + logs + ", since the path has a comma. Give another --data-dir.");
        }
        if (!Files.exists(directory.resolve("meta.properties"))) {
            format(logs);
        }
        Properties config = config(logs, port);
        change.accept(config);
        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        startControllerFirst(server);
        server.startup();
        return new EmbeddedBroker(server, port);
    }

    public String bootstrapServers() {
        return Loopback.address(port);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    /**
     * Returns once the controller has given up on the broker's last life. Started sooner, the broker takes itself for the
     * leader, and resumes a commit that a crash cut short. When it is then fenced, it finds no leaders, skips their commit
     * markers, and leaves the transaction open for ever.
     */
    private static void startControllerFirst(KafkaRaftServer server) {
        ControllerServer controller;
        try {
            Field part = KafkaRaftServer.class.getDeclaredField("controller");
            part.setAccessible(true);
            controller = (ControllerServer) ((Option<?>) part.get(server)).get();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Kafka's server has changed", e);
        }
        controller.startup();
        long deadline = System.nanoTime() + FENCING_PATIENCE.toNanos();
        while (controller.metadataCache().currentImage().isEmpty()
                || controller.metadataCache().hasAliveBroker(NODE_ID)) {
            if (System.nanoTime() - deadline > 0) {
                controller.shutdown();
                throw CommandFailure.failed("Kafka's controller did not come up");
            }
            Time.SYSTEM.sleep(20);
        }
    }

    private static void format(String logs) {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(NODE_ID)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName(CONTROLLER)
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .addDirectory(logs)
                    .setMetadataLogDirectory(logs)
                    .run();
        } catch (Exception e) {
            throw CommandFailure.usage("cannot set up Kafka's storage in " + logs + ": " + e.getMessage());
        }
    }

    private static Properties config(String logs, int port) {
        String controller = Loopback.address(Loopback.freePort());
        Properties config = new Properties();
        try (var defaults = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
            config.load(defaults);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        config.put("node.id", Integer.toString(NODE_ID));
        config.put("log.dirs", logs);
        config.put("listeners", "PLAINTEXT://" + Loopback.address(port) + "," + CONTROLLER + "://" + controller);
        config.put("controller.listener.names", CONTROLLER);
        config.put("controller.quorum.voters", NODE_ID + "@" + controller);
        return config;
    }
}
