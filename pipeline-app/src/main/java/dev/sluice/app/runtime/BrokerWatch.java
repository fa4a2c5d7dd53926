package dev.sluice.app.runtime;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.http.Health;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps asking whether a broker answers, since an idle Kafka Streams says "running" all through an outage. */
final class BrokerWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerWatch.class);
    private static final int INTERVAL_MS = 2_000;
    private static final int PATIENCE_MS = 5_000;

    private final Admin admin;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "sluice-broker-watch"));
    private volatile boolean answers = true;

    private BrokerWatch(Admin admin) {
        this.admin = admin;
    }

    static BrokerWatch start(Cluster cluster) {
        BrokerWatch watch = new BrokerWatch(cluster.admin());
        var unused = watch.timer.scheduleWithFixedDelay(watch::ask, INTERVAL_MS, INTERVAL_MS, TimeUnit.MILLISECONDS);
        return watch;
    }

    Health qualify(Health topology) {
        boolean working = topology == Health.RUNNING || topology == Health.REBALANCING;
        return working && !answers ? Health.NO_BROKER : topology;
    }

    @Override
    public void close() {
        timer.shutdownNow();
        admin.close(Duration.ZERO);
    }

    private void ask() {
        try {
            Cluster.await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(PATIENCE_MS))
                    .clusterId());
            if (!answers) {
                LOG.warn("Kafka answers again");
            }
            answers = true;
        } catch (KafkaException e) {
            if (answers && !timer.isShutdown()) {
                LOG.warn(
                        "No Kafka broker answers ({}). Sluice will go on when one does",
                        e.getClass().getSimpleName());
            }
            answers = false;
        }
    }
}
