package dev.sluice.topology.queue;

import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.ItemState;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * The answers of open items. They are long, and an item's id is a hash, under which compaction would write each many
 * times over. So they lie in order of time, before all keys of the {@link Timetable} whose store they share.
 */
record ItemAnswers(KeyValueStore<String, byte[]> store) {
    HeldAnswer get(String id, ItemState state) {
        return StoredFormat.HELD_ANSWER.deserialize(store.name(), Objects.requireNonNull(store.get(key(id, state))));
    }

    void put(String id, ItemState state, HeldAnswer answer) {
        store.put(key(id, state), StoredFormat.HELD_ANSWER.serialize(answer));
    }

    void delete(String id, ItemState state) {
        store.put(key(id, state), null);
    }

    private static String key(String id, ItemState state) {
        return "a" + HexFormat.of().toHexDigits(state.getOpened()) + id;
    }
}
