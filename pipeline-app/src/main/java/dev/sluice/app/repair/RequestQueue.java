package dev.sluice.app.repair;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Catalog;
import dev.sluice.topology.repair.RepairOrder;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one partition of repair requests, with the day's spending, while this instance owns it. A request leaves the
 * queue only by a commit that succeeded, so no owner ever sees it again. For one thread.
 */
final class RequestQueue implements ConsumerRebalanceListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RequestQueue.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Consumer<byte[], byte[]> consumer;
    private final TopicPartition partition;
    private final int dailyTokens;
    private final List<Request> pending = new ArrayList<>();

    /** Null while another instance owns the queue, or before its last commit has been read. */
    private @Nullable Spending spending;

    private long committedOffset;

    RequestQueue(Cluster cluster) {
        dailyTokens = cluster.settings().get(Catalog.REPAIR_DAILY_TOKENS);
        consumer = cluster.member(group(cluster));
        partition = new TopicPartition(cluster.topics().repairRequests(), 0);
        consumer.subscribe(List.of(partition.topic()), this);
    }

    static String group(Cluster cluster) {
        return cluster.topics().prefix() + "-repair-worker";
    }

    /** Keeps up membership, and reads more only when all that was read has been taken. */
    void poll(Duration wait) {
        if (pending.isEmpty()) {
            consumer.resume(consumer.assignment());
        } else {
            consumer.pause(consumer.assignment());
        }
        consumer.poll(wait).records(partition).forEach(this::add);
        if (spending == null && consumer.assignment().contains(partition)) {
            Optional<OffsetAndMetadata> last = Optional.ofNullable(
                    consumer.committed(Set.of(partition), PATIENCE).get(partition));
            committedOffset = last.map(OffsetAndMetadata::offset).orElse(0L);
            spending = Spending.resume(
                    last.map(OffsetAndMetadata::metadata).orElse(""), LocalDate.now(ZoneOffset.UTC), dailyTokens);
        }
    }

    List<Request> pending() {
        return Collections.unmodifiableList(pending);
    }

    /** As last committed. Null unless this instance owns the queue. */
    @Nullable
    Spending spending() {
        return spending;
    }

    /** Takes the first requests for good. If it throws, nothing may be called, and they may be offered again. */
    void take(int count, Spending after) {
        if (count == 0 && after.equals(spending)) {
            return;
        }
        long offset = count == 0 ? committedOffset : pending.get(count - 1).offset() + 1;
        consumer.commitSync(Map.of(partition, new OffsetAndMetadata(offset, after.metadata())), PATIENCE);
        committedOffset = offset;
        spending = after;
        pending.subList(0, count).clear();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (partitions.contains(partition)) {
            pending.clear();
            spending = null;
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }

    private void add(ConsumerRecord<byte[], byte[]> record) {
        try {
            pending.add(new Request(
                    record.key(),
                    record.offset(),
                    record.timestamp(),
                    RepairOrder.read(record.topic(), record.value())));
        } catch (RuntimeException e) {
            LOG.error("Offset {} of {} is no repair request, and is skipped", record.offset(), record.topic());
        }
    }
}
