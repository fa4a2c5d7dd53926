package dev.sluice.topology.store;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * A store in which every value comes due at a wall-clock time. Beside each value lies a timer, whose key starts with
 * that time, so finding what is due takes one seek and no scan.
 */
public final class Timetable<V extends SpecificRecordBase> {
    private static final long NEVER = Long.MAX_VALUE;

    private static final Duration TICK = Duration.ofMillis(250);

    /** However much is due, a tick leaves time for other records and stays far inside a transaction's limit. */
    private static final Duration WORK_PER_TICK = Duration.ofMillis(100);

    private static final String TIMER = "t";
    private static final String AFTER_TIMERS = "u";
    private static final String VALUE = "v";
    private static final int TIMER_PREFIX_LENGTH = timer(0, "").length();

    private final String name;
    private final StoredFormat<V> format;

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private KeyValueStore<String, byte[]> store;

    /** No timer sorts before this. A seek from the start would walk over every deleted timer. */
    private String earliest = TIMER;

    public Timetable(String name, StoredFormat<V> format) {
        this.name = name;
        this.format = format;
    }

    /** The handler must delete the value or put it again. Until it does, the value stays due. */
    public void init(ProcessorContext<?, ?> context, BiConsumer<String, V> whenDue) {
        store = context.getStateStore(name);
        earliest = TIMER;
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, now -> tick(now, whenDue));
    }

    public @Nullable V get(String key) {
        byte[] stored = store.get(VALUE + key);
        return stored == null ? null : format.deserialize(name, Arrays.copyOfRange(stored, Long.BYTES, stored.length));
    }

    /** Never, for a key that is not there. */
    private long due(String key) {
        byte[] stored = store.get(VALUE + key);
        return stored == null ? NEVER : ByteBuffer.wrap(stored).getLong();
    }

    public void put(String key, V value, long due) {
        put(key, value, due, timerOf(key, due(key)));
    }

    /** An earlier time at which the key is due stands. */
    public void putNoLater(String key, V value, long due) {
        long before = due(key);
        put(key, value, Math.min(before, due), timerOf(key, before));
    }

    /** For a key that is known to have no timer, which spares a look-up. */
    public void putTimeless(String key, V value) {
        put(key, value, NEVER, null);
    }

    private void put(String key, V value, long due, @Nullable String before) {
        String timer = timer(due, key);
        byte[] bytes = format.serialize(value);
        store.put(
                VALUE + key,
                ByteBuffer.allocate(Long.BYTES + bytes.length)
                        .putLong(due)
                        .put(bytes)
                        .array());
        if (timer.equals(before)) {
            return;
        }
        if (before != null) {
            store.put(before, null);
        }
        if (due == NEVER) {
            return;
        }
        store.put(timer, new byte[1]);
        if (timer.compareTo(earliest) < 0) {
            earliest = timer;
        }
    }

    public void delete(String key) {
        String timer = timerOf(key, due(key));
        if (timer != null) {
            store.put(timer, null);
        }
        store.put(VALUE + key, null);
    }

    private void tick(long now, BiConsumer<String, V> whenDue) {
        long start = System.nanoTime();
        String notYet = timer(now + 1, "");
        while (isDue(notYet)) {
            String key = earliest.substring(TIMER_PREFIX_LENGTH);
            whenDue.accept(key, Objects.requireNonNull(get(key)));
            if (System.nanoTime() - start > WORK_PER_TICK.toNanos()) {
                return;
            }
        }
    }

    private boolean isDue(String notYet) {
        if (earliest.compareTo(notYet) < 0) {
            try (KeyValueIterator<String, byte[]> timers = store.range(earliest, AFTER_TIMERS)) {
                earliest = timers.hasNext() ? timers.next().key : AFTER_TIMERS;
            }
        }
        return earliest.compareTo(notYet) < 0;
    }

    private static @Nullable String timerOf(String key, long due) {
        return due == NEVER ? null : timer(due, key);
    }

    private static String timer(long due, String key) {
        return TIMER + HexFormat.of().toHexDigits(due) + key;
    }
}
