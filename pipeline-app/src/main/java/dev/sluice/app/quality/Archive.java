package dev.sluice.app.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.disk.Disk;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.metrics.Slot;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Shares;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Bytes;
import org.rocksdb.CompressionType;

/**
 * The last record of each window and group, and the alerts, on disk. Each group also has a sum for every hour, so that
 * a month is read in 720 steps. A change to a window empties its hour's sum, until {@link #tidy} makes it again.
 */
final class Archive implements Closeable {
    /** Changes with the layout, so that another release builds its own. */
    static final String LAYOUT = "1:";

    static final long HOUR = Duration.ofHours(1).toMillis();

    /** A key is one of these and a time; for a sum the hour's slot follows, and for a window its own after that. */
    private static final String SUMS = "s";

    private static final String WINDOWS = "w";
    private static final String ALERTS = "a";

    private static final byte[] STALE = {};
    private static final int KEYS_AT_ONCE = 10_000;

    private final Disk disk;

    Archive(Path folder) throws IOException {
        disk = new Disk(folder, CompressionType.LZ4_COMPRESSION);
    }

    /** Stores the records together with notes, which say how far the topics have been read. */
    synchronized void store(Collection<MetricsRecord> windows, List<AlertEvent> alerts, Map<String, String> notes) {
        Map<Bytes, Optional<byte[]>> changes = new HashMap<>();
        for (MetricsRecord record : windows) {
            Slot slot = Slot.of(record);
            Slot hour = Slot.at(slot.start(), Duration.ofHours(1), slot.group());
            put(changes, key(WINDOWS, hour) + slot.key(), PlainJson.write(record));
            put(changes, key(SUMS, hour), STALE);
        }
        for (AlertEvent alert : alerts) {
            String key = key(ALERTS, alert.getTime().toEpochMilli()) + alert.getAlertId();
            put(changes, key, PlainJson.write(alert));
        }
        notes.forEach((name, note) -> put(changes, "n" + name, note.getBytes(UTF_8)));
        disk.write(changes);
    }

    Optional<String> note(String name) {
        return disk.get(bytes("n" + name)).map(note -> new String(note, UTF_8));
    }

    /**
     * Visits the wanted groups in every window that overlaps the period, hour by hour.
     *
     * @param wanted asked about each group that has a record in those hours
     * @param byHour whether an hour that lies wholly in the period may come as one slot
     */
    void visit(Instant from, Instant to, Predicate<Group> wanted, boolean byHour, BiConsumer<Slot, Figures> visitor) {
        long start = from.toEpochMilli();
        long end = to.toEpochMilli();
        // A window of up to an hour may reach into the period from the hour before.
        disk.scan(bytes(SUMS), bytes(key(SUMS, start - start % HOUR - HOUR)), (key, sum) -> {
            Slot hour = lastSlotIn(key);
            if (hour.start() >= end) {
                return false;
            } else if (!wanted.test(hour.group())) {
                return true;
            } else if (byHour && hour.start() >= start && hour.end() <= end) {
                visitor.accept(hour, sum.length == 0 ? sumUp(hour) : Figures.fromStored(sum));
            } else {
                visitWindows(hour, window -> window.end() > start && window.start() < end, visitor);
            }
            return true;
        });
    }

    /** Oldest first. */
    void visitAlerts(Instant from, Consumer<AlertEvent> visitor) {
        disk.scan(bytes(ALERTS), bytes(key(ALERTS, from.toEpochMilli())), (key, alert) -> {
            visitor.accept(PlainJson.read(alert, AlertEvent.class));
            return true;
        });
    }

    /** Makes the sums that queries would have to wait for, and drops what none can ask for. */
    void tidy(Instant now) {
        long oldest = now.minus(Query.HORIZON).toEpochMilli() - 2 * HOUR;
        for (String kind : List.of(SUMS, WINDOWS, ALERTS)) {
            expire(kind, key(kind, oldest));
        }
        List<Slot> stale = new ArrayList<>();
        do {
            stale.clear();
            disk.scan(bytes(SUMS), bytes(SUMS), (key, sum) -> {
                if (sum.length == 0 && lastSlotIn(key).end() < now.toEpochMilli()) {
                    stale.add(lastSlotIn(key));
                }
                return stale.size() < KEYS_AT_ONCE;
            });
            stale.forEach(this::storeSum);
        } while (stale.size() == KEYS_AT_ONCE);
    }

    @Override
    public void close() {
        disk.close();
    }

    private void expire(String kind, String firstKept) {
        Map<Bytes, Optional<byte[]>> changes = new HashMap<>();
        do {
            changes.clear();
            disk.scan(bytes(kind), bytes(kind), (key, value) -> {
                boolean old = new String(key, UTF_8).compareTo(firstKept) < 0;
                if (old) {
                    changes.put(Bytes.wrap(key), Optional.empty());
                }
                return old && changes.size() < KEYS_AT_ONCE;
            });
            disk.write(changes);
        } while (changes.size() == KEYS_AT_ONCE);
    }

    /** Synchronized with {@link #store}, or a sum could replace the mark of a later change. */
    private synchronized void storeSum(Slot hour) {
        Figures sum = sumUp(hour);
        disk.write(Map.of(
                Bytes.wrap(bytes(key(SUMS, hour))), Optional.of(PlainJson.write(hour.record(sum, Shares.KEPT)))));
    }

    private Figures sumUp(Slot hour) {
        Figures sum = new Figures();
        visitWindows(hour, window -> true, (window, figures) -> sum.add(figures));
        return sum;
    }

    private void visitWindows(Slot hour, Predicate<Slot> wanted, BiConsumer<Slot, Figures> visitor) {
        byte[] prefix = bytes(key(WINDOWS, hour));
        disk.scan(prefix, prefix, (key, record) -> {
            Slot window = lastSlotIn(key);
            if (wanted.test(window)) {
                visitor.accept(window, Figures.fromStored(record));
            }
            return true;
        });
    }

    private static Slot lastSlotIn(byte[] key) {
        String lines = new String(key, UTF_8).stripTrailing();
        return Slot.ofKey(lines.substring(lines.lastIndexOf('\n') + 1));
    }

    private static String key(String kind, Slot hour) {
        return key(kind, hour.start()) + hour.key() + "\n";
    }

    private static String key(String kind, long time) {
        return kind + HexFormat.of().toHexDigits(time) + "\n";
    }

    private static void put(Map<Bytes, Optional<byte[]>> changes, String key, byte[] value) {
        changes.put(Bytes.wrap(bytes(key)), Optional.of(value));
    }

    private static byte[] bytes(String key) {
        return key.getBytes(UTF_8);
    }
}
