package dev.sluice.app.quality;

import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.Partitions;
import dev.sluice.app.disk.LocalCopy;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.MetricsRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Reads the topics of metrics and alerts into an {@link Archive}, on the thread of whoever wants it up to date. */
final class Archivist implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private static final String SOURCE = "source";

    /** A record is never written before its window starts, but the clocks of two machines differ. */
    private static final Duration MARGIN = Duration.ofHours(2);

    private final Cluster cluster;
    private final Path folder;
    private final Instant since;
    private final OutputDecoder decoder;
    private final Admin admin;
    private final Consumer<byte[], byte[]> consumer;

    /** Guards the consumer and the fields below. */
    private final Lock lock = new ReentrantLock(true);

    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private @Nullable Archive archive;

    private volatile @Nullable String unreadable;

    /** The folder is for the archive alone, and may be erased. Windows before {@code since} may be left out. */
    Archivist(Cluster cluster, Path folder, Instant since) {
        this.cluster = cluster;
        this.folder = folder;
        this.since = since;
        this.decoder = OutputDecoder.of(cluster.settings());
        this.admin = cluster.admin();
        this.consumer = cluster.consumer();
    }

    /** The archive, once it holds all that was committed before this call; empty if that takes too long. */
    Optional<Archive> current(Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        List<TopicPartition> partitions = new ArrayList<>();
        String source = describe(partitions);
        Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
        if (!lock.tryLock(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            return Optional.empty();
        }
        try {
            Archive open = archive != null && archive.note(SOURCE).equals(Optional.of(source))
                    ? archive
                    : open(source, partitions);
            positions.forEach((partition, position) -> {
                // A failure may have come between a poll and the storing of its records.
                if (consumer.position(partition) != position) {
                    consumer.seek(partition, position);
                }
            });
            while (ends.entrySet().stream()
                    .anyMatch(end -> positions.getOrDefault(end.getKey(), 0L) < end.getValue())) {
                if (Instant.now().isAfter(deadline)) {
                    return Optional.empty();
                }
                take(consumer.poll(POLL), open);
            }
            return Optional.of(open);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            lock.unlock();
        }
    }

    /** The last record that was passed over, and why. */
    Optional<String> unreadable() {
        return Optional.ofNullable(unreadable);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        decoder.close();
        lock.lock();
        try {
            Background.close(consumer);
            closeArchive();
        } finally {
            lock.unlock();
        }
    }

    /** Adds the partitions, and gives a text that changes when a topic is replaced or grows a partition. */
    private String describe(List<TopicPartition> partitions) {
        List<String> topics =
                List.of(cluster.topics().metrics(), cluster.topics().alerts());
        Map<String, String> identities = new TreeMap<>();
        Partitions.describe(admin, topics).forEach((name, topic) -> {
            identities.put(name, topic.topicId() + "/" + topic.partitions().size());
            partitions.addAll(Partitions.of(topic));
        });
        return Archive.LAYOUT + identities;
    }

    private Archive open(String source, List<TopicPartition> partitions) throws IOException {
        closeArchive();
        Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
        Map<TopicPartition, Long> firsts =
                offsets(partitions, OffsetSpec.forTimestamp(since.minus(MARGIN).toEpochMilli()));
        Archive opened = LocalCopy.open(
                folder, Archive::new, kept -> kept.note(SOURCE).orElse(source).equals(source));
        archive = opened;
        opened.store(List.of(), List.of(), Map.of(SOURCE, source));
        consumer.assign(partitions);
        positions.clear();
        for (TopicPartition partition : partitions) {
            long first = firsts.getOrDefault(partition, -1L);
            long read = opened.note(partition.toString()).map(Long::parseLong).orElse(0L);
            long position = Math.max(read, first < 0 ? ends.getOrDefault(partition, 0L) : first);
            positions.put(partition, position);
            consumer.seek(partition, position);
        }
        return opened;
    }

    private void closeArchive() {
        if (archive != null) {
            archive.close();
            archive = null;
        }
    }

    private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which) {
        return Partitions.offsets(admin, partitions, which, IsolationLevel.READ_COMMITTED);
    }

    private void take(ConsumerRecords<byte[], byte[]> records, Archive into) {
        // A busy group's record is replaced every few seconds, and only the last one is worth decoding.
        Map<Bytes, ConsumerRecord<byte[], byte[]>> latest = new LinkedHashMap<>();
        for (ConsumerRecord<byte[], byte[]> record :
                records.records(cluster.topics().metrics())) {
            if (record.key() != null) {
                latest.put(Bytes.wrap(record.key()), record);
            }
        }
        Map<TopicPartition, Long> reached = new HashMap<>();
        positions.keySet().forEach(partition -> reached.put(partition, consumer.position(partition)));
        if (!reached.equals(positions)) {
            Map<String, String> notes = new HashMap<>();
            reached.forEach((partition, position) -> notes.put(partition.toString(), position.toString()));
            into.store(
                    decode(latest.values(), MetricsRecord.class),
                    decode(records.records(cluster.topics().alerts()), AlertEvent.class),
                    notes);
            positions.putAll(reached);
        }
    }

    /** What others have written to the topics is passed over. */
    private <T extends SpecificRecordBase> List<T> decode(
            Iterable<ConsumerRecord<byte[], byte[]>> records, Class<T> type) {
        List<T> decoded = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                if (record.value() != null) {
                    decoded.add(decoder.read(record, type));
                }
            } catch (MalformedJsonException e) {
                unreadable = "offset " + record.offset() + " of " + record.topic() + ": " + e.getMessage();
                LoggerFactory.getLogger(Archivist.class)
                        .warn("Cannot read offset {} of {}: {}", record.offset(), record.topic(), e.getMessage());
            }
        }
        return decoded;
    }
}
