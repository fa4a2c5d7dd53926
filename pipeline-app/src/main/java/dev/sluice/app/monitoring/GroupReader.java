package dev.sluice.app.monitoring;

import dev.sluice.app.cluster.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.errors.RebalanceInProgressException;

/** A member of one of the deployment's consumer groups, so that each committed record comes to one instance. */
final class GroupReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** Long enough to leave the group, which spares the next owner a wait. */
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

    private final Consumer<byte[], byte[]> consumer;

    GroupReader(Cluster cluster, String purpose, List<String> topics, int recordsAtOnce) {
        consumer = cluster.member(cluster.topics().prefix() + "-" + purpose, Map.of("max.poll.records", recordsAtOnce));
        consumer.subscribe(topics);
    }

    ConsumerRecords<byte[], byte[]> poll() {
        return consumer.poll(POLL);
    }

    /** False during a rebalance: the records will then come again, here or elsewhere. */
    boolean commit(ConsumerRecords<byte[], byte[]> records) {
        if (records.isEmpty()) {
            return true;
        }
        try {
            consumer.commitSync(records.nextOffsets());
            return true;
        } catch (RebalanceInProgressException e) {
            records.partitions().stream()
                    .filter(consumer.assignment()::contains)
                    .forEach(partition -> consumer.seek(
                            partition, records.records(partition).get(0).offset()));
            return false;
        }
    }

    @Override
    public void close() {
        // An interrupted thread could not close it.
        var unused = Thread.interrupted();
        consumer.close(CloseOptions.timeout(CLOSE_TIMEOUT));
    }
}
