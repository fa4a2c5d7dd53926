package dev.sluice.app.client;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.LocalDev;
import dev.sluice.app.settings.Settings;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;

/** Finds the deployment that a command is to talk to. */
public final class Connection {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Connection() {}

    /** Fails quickly unless Sluice has run there: a broker might otherwise create a topic that nothing reads. */
    public static Cluster to(Settings settings) {
        Cluster cluster = LocalDev.unlessNamed(settings);
        cluster.reach(PATIENCE);
        try (Admin admin = cluster.admin()) {
            if (Cluster.await(admin.listTopics().names()).stream()
                    .noneMatch(topic -> topic.startsWith(cluster.topics().prefix() + "."))) {
                throw CommandFailure.usage(
                        "there is no topic %s at %s. Start Sluice there first, or check topics.prefix."
                                .formatted(cluster.topics().raw(), cluster.bootstrapServers()));
            }
        }
        return cluster;
    }
}
