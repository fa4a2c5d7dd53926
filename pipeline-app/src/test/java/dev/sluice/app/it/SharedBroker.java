package dev.sluice.app.it;

import dev.sluice.app.broker.EmbeddedBroker;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.kafka.KafkaContainer;

/**
 * One real broker for all integration tests, which keep apart by topic prefix. It runs in this process, or in a
 * container with {@code -Dsluice.test.broker=container}.
 */
final class SharedBroker {
    private static String bootstrapServers;

    private SharedBroker() {}

    static synchronized String bootstrapServers() throws IOException {
        if (bootstrapServers == null) {
            bootstrapServers =
                    "container".equals(System.getProperty("sluice.test.broker")) ? inContainer() : inProcess();
        }
        return bootstrapServers;
    }

    private static String inContainer() {
        KafkaContainer container = new KafkaContainer("apache/kafka:4.1.0");
        container.start();
        return container.getBootstrapServers();
    }

    private static String inProcess() throws IOException {
        EmbeddedBroker broker =
                EmbeddedBroker.start(Files.createTempDirectory(Path.of("target"), "broker"), Loopback.freePort());
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        return broker.bootstrapServers();
    }
}
