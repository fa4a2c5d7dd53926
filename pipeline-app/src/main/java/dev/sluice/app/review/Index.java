package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.disk.Disk;
import dev.sluice.app.disk.LocalCopy;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.QueueItem;
import dev.sluice.topology.queue.ItemKind;
import dev.sluice.topology.queue.QueueRecords;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.rocksdb.CompressionType;
import org.slf4j.LoggerFactory;

/**
 * A copy of the queue's topic that can be searched. Each item is listed in three lanes that sort by arrival: of its
 * kind and of its group, with its {@link Row}, and of its request. Offsets are written with the items, so a crash loses neither alone.
 */
final class Index implements Closeable {
    /** Changes with the layout, so that another release builds its own. */
    private static final String LAYOUT = "1:";

    /** Well under the time for which the topic keeps deletions. */
    private static final Duration LONGEST_ABSENCE = Duration.ofDays(7);

    private static final String SOURCE = "meta/source";
    private static final String SEEN = "meta/seen";
    private static final String OFFSET = "meta/offset/";
    /** Items are long. In order of arrival, and before every other key, they are spared by compaction. */
    private static final String ITEM = "0item/";

    private static final String POSITION = "position/";
    private static final byte[] COUNT = bytes("count/");

    private static final byte[] NOTHING = {};

    private final Disk disk;

    private final WaitingRequests waiting = new WaitingRequests();

    private Index(Disk disk) {
        this.disk = disk;
    }

    /**
     * Keeps what the folder holds only if it still describes the topic.
     *
     * @param source tells the topic from any other of its name
     * @param ends of the topic's partitions
     */
    static Index open(Path folder, String source, Map<Integer, Long> ends, Instant now) throws IOException {
        Index index = LocalCopy.open(folder, at -> new Index(new Disk(at, CompressionType.NO_COMPRESSION)), kept -> {
            boolean current = kept.describes(source, ends, now);
            if (current) {
                kept.countWaiting();
            }
            return current;
        });
        index.disk.write(Map.of(key(SOURCE), Optional.of(bytes(LAYOUT + source))));
        index.seen(now);
        return index;
    }

    /** Notes that the topic was being followed at this time. */
    void seen(Instant now) {
        disk.write(Map.of(key(SEEN), value(now.toEpochMilli())));
    }

    long offset(int partition) {
        return number(bytes(OFFSET + partition));
    }

    /** Takes the latest record of each review id, which is empty where the item is gone, and the offsets to read next. */
    void apply(Map<String, Optional<byte[]>> records, Map<Integer, Long> offsets) {
        Map<Bytes, Optional<byte[]>> changes = new HashMap<>();
        Map<Bytes, Long> deltas = new HashMap<>();
        List<Row> replaced = new ArrayList<>();
        records.forEach((id, record) -> {
            stored(id).flatMap(Index::rowOf).ifPresent(old -> {
                replaced.add(old);
                entriesOf(old, NOTHING).keySet().forEach(key -> changes.put(key, Optional.empty()));
                deltas.merge(countKey(old.facets()), -1L, Long::sum);
            });
            record.flatMap(Index::rowOf)
                    .filter(row -> row.reviewId().equals(id))
                    .ifPresent(row -> {
                        entriesOf(row, record.orElseThrow())
                                .forEach((key, value) -> changes.put(key, Optional.of(value)));
                        deltas.merge(countKey(row.facets()), 1L, Long::sum);
                        waiting.count(row, 1);
                    });
        });
        deltas.forEach((key, delta) -> {
            long count = number(key.get()) + delta;
            changes.put(key, count == 0 ? Optional.empty() : value(count));
        });
        offsets.forEach((partition, offset) -> changes.put(key(OFFSET + partition), value(offset)));
        disk.write(changes);
        // Last, so that an item that is still pending never looks absent.
        replaced.forEach(old -> waiting.count(old, -1));
    }

    boolean mayHold(String requestKey) {
        return waiting.mayHave(requestKey);
    }

    Optional<QueueItem> item(String reviewId) {
        return stored(reviewId).map(QueueRecords::item);
    }

    Optional<QueueItem> item(Row row) {
        return disk.get(bytes(ITEM + row.position())).map(QueueRecords::item);
    }

    /** The first rows that match past a {@linkplain Row#position position}, oldest first. */
    List<Row> page(Filter filter, String after, int limit) {
        List<Row> rows = new ArrayList<>();
        for (String lane : lanesFor(filter)) {
            int full = rows.size() + limit;
            scan(lane, filter, after, row -> rows.add(row) && rows.size() < full);
        }
        return rows.stream()
                .sorted(Comparator.comparing(Row::position))
                .limit(limit)
                .toList();
    }

    /** Tells how many items match, in parts. Reads rows only if the filter needs more than their facets. */
    void count(Filter filter, ObjLongConsumer<Facets> sum) {
        if (filter.looksOnlyAtFacets()) {
            countAll((facets, count) -> {
                if (filter.matches(facets)) {
                    sum.accept(facets, count);
                }
            });
            return;
        }
        for (String lane : lanesFor(filter)) {
            scan(lane, filter, "", row -> {
                sum.accept(row.facets(), 1);
                return true;
            });
        }
    }

    void countAll(ObjLongConsumer<Facets> sum) {
        disk.scan(COUNT, COUNT, (key, count) -> {
            sum.accept(Facets.from(Row.unpack(key, COUNT.length)), Long.parseLong(new String(count, UTF_8)));
            return true;
        });
    }

    @Override
    public void close() {
        disk.close();
    }

    private boolean describes(String source, Map<Integer, Long> ends, Instant now) {
        return text(SOURCE).equals(Optional.of(LAYOUT + source))
                && now.toEpochMilli() - number(bytes(SEEN)) < LONGEST_ABSENCE.toMillis()
                && ends.entrySet().stream().allMatch(end -> offset(end.getKey()) <= end.getValue());
    }

    private Optional<byte[]> stored(String reviewId) {
        return text(POSITION + reviewId).flatMap(position -> disk.get(bytes(ITEM + position)));
    }

    private void countWaiting() {
        byte[] lane = bytes(lane(ItemKind.REVIEW.code(), true, ""));
        disk.scan(lane, lane, (key, row) -> {
            waiting.count(Row.from(row), 1);
            return true;
        });
    }

    private void scan(String lane, Filter filter, String after, Predicate<Row> more) {
        String earliest = Row.positionAt(filter.earliest);
        String from = after.compareTo(earliest) >= 0 ? after + "\0" : earliest;
        disk.scan(bytes(lane), bytes(lane + from), (key, value) -> {
            Optional<Row> found = value.length > 0
                    ? Optional.of(Row.from(value))
                    : disk.get(bytes(ITEM + new String(key, UTF_8).substring(lane.length())))
                            .flatMap(Index::rowOf);
            return found.map(row -> row.arrival() <= filter.latest && (!filter.matches(row) || more.test(row)))
                    .orElse(true);
        });
    }

    private static List<String> lanesFor(Filter filter) {
        if (filter.requestId != null) {
            return List.of(requestLane(ReviewIds.keyOfRequest(filter.requestId)));
        }
        String group = filter.group == null ? "" : filter.group;
        return Stream.of(true, false)
                .filter(filter::wants)
                .map(pending -> lane(filter.kind, pending, group))
                .toList();
    }

    /** Keys that start with a hash have short values, since compaction writes them many times. */
    private static Map<Bytes, byte[]> entriesOf(Row row, byte[] item) {
        Facets facets = row.facets();
        String position = row.position();
        byte[] packed = row.bytes();
        return Map.of(
                key(ITEM + position), item,
                key(POSITION + row.reviewId()), bytes(position),
                key(lane(facets.kind(), facets.isPending(), "") + position), packed,
                key(lane(facets.kind(), facets.isPending(), facets.group()) + position), packed,
                key(requestLane(ReviewIds.keyOfReview(row.reviewId())) + position), NOTHING);
    }

    private static String lane(String kind, boolean pending, String group) {
        return (pending ? "pending/" : "decided/") + kind + "/" + group + "/";
    }

    private static String requestLane(String requestKey) {
        return "request/" + requestKey + "/";
    }

    private static Bytes countKey(Facets facets) {
        byte[] fields = Row.pack(facets.fields());
        return Bytes.wrap(ByteBuffer.allocate(COUNT.length + fields.length)
                .put(COUNT)
                .put(fields)
                .array());
    }

    private static Optional<Row> rowOf(byte[] record) {
        try {
            return Optional.of(Row.of(QueueRecords.outline(record)));
        } catch (MalformedJsonException e) {
            LoggerFactory.getLogger(Index.class).warn("A record on the queue's topic is not an item, and is left out");
            return Optional.empty();
        }
    }

    private Optional<String> text(String name) {
        return disk.get(bytes(name)).map(value -> new String(value, UTF_8));
    }

    private long number(byte[] key) {
        return disk.get(key)
                .map(value -> Long.parseLong(new String(value, UTF_8)))
                .orElse(0L);
    }

    private static Optional<byte[]> value(long number) {
        return Optional.of(bytes(Long.toString(number)));
    }

    private static Bytes key(String name) {
        return Bytes.wrap(bytes(name));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
