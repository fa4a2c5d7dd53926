package dev.sluice.topology.intake;

import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.stored.Parked;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** One task's records that wait while others pass: a line for each thing waited for, in the order of arrival. */
public final class Parking {
    public static final String STORE = "parked";
    public static final String DECISIONS_STORE = "parked-decisions";

    /** More than the store adds to a record. */
    public static final int OVERHEAD = 2_048;

    private static final char SEPARATOR = '\1';
    private static final char AFTER_SEPARATOR = '\2';
    private static final int LARGEST_BATCH = 32;

    public enum Step {
        LEAVE,
        STAY,
        /** It stays, and so do all behind it. */
        STOP
    }

    public interface Visitor {
        Step visit(Source source, byte[] value, long since);
    }

    private final KeyValueStore<String, Parked> store;
    private final int maxRecordBytes;

    /** No key of a line sorts before its head. A seek from further back would walk over every deleted record. */
    private final Map<String, String> heads = new HashMap<>();

    public Parking(KeyValueStore<String, Parked> store, int maxRecordBytes) {
        this.store = store;
        this.maxRecordBytes = maxRecordBytes;
        List<KeyValue<String, Parked>> first = read(" ", String.valueOf(Character.MAX_VALUE), 1);
        while (!first.isEmpty()) {
            String key = first.get(0).key;
            String line = key.substring(0, key.indexOf(SEPARATOR));
            heads.put(line, key);
            first = read(line + AFTER_SEPARATOR, String.valueOf(Character.MAX_VALUE), 1);
        }
    }

    /** False if the record is too large for the store. */
    public boolean park(String line, Source source, byte[] value, long now) {
        if (value.length + OVERHEAD > source.room(maxRecordBytes)) {
            return false;
        }
        String key = line + SEPARATOR + String.format(Locale.ROOT, "%015d %019d", now, source.offset());
        store.put(key, new Parked(source.toOrigin(), ByteBuffer.wrap(value), now));
        heads.merge(line, key, (head, added) -> head.compareTo(added) <= 0 ? head : added);
        return true;
    }

    /** Those that are not empty, as a view. */
    public Set<String> lines() {
        return heads.keySet();
    }

    /** Goes along a line from its head. The visitor may park records in other lines. */
    public void walk(String line, Visitor visitor) {
        String from = heads.get(line);
        boolean allLeft = true;
        // Most walks end at the first record, so batches start small.
        for (int size = 1; from != null; size = Math.min(2 * size, LARGEST_BATCH)) {
            List<KeyValue<String, Parked>> batch = read(from, line + AFTER_SEPARATOR, size);
            for (KeyValue<String, Parked> entry : batch) {
                Parked parked = entry.value;
                Step step = visitor.visit(
                        Source.of(parked.getOrigin()), Utils.toArray(parked.getValue()), parked.getSince());
                if (step == Step.LEAVE) {
                    store.put(entry.key, null);
                } else if (allLeft) {
                    allLeft = false;
                    heads.put(line, entry.key);
                }
                if (step == Step.STOP) {
                    return;
                }
            }
            from = batch.size() < size ? null : batch.get(size - 1).key + SEPARATOR;
        }
        if (allLeft) {
            heads.remove(line);
        }
    }

    private List<KeyValue<String, Parked>> read(String from, String to, int most) {
        List<KeyValue<String, Parked>> batch = new ArrayList<>();
        try (KeyValueIterator<String, Parked> range = store.range(from, to)) {
            while (batch.size() < most && range.hasNext()) {
                batch.add(range.next());
            }
        }
        return batch;
    }
}
