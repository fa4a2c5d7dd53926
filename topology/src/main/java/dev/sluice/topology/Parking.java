package dev.sluice.topology;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.topology.stored.Parked;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** One task's records whose contract may be on its way to this instance. They leave in the order in which they came. */
final class Parking {
    static final String STORE = "parked";

    private static final long MAX_BYTES = 32L << 20;

    /** Counted for each record beside its value, which also bounds their number. */
    private static final int OVERHEAD = 2_048;

    private final KeyValueStore<String, Parked> store;
    private final TopologyOptions options;
    private long bytes;

    /** The contracts under which every parked record is known to be unknown. */
    private @Nullable Contracts tried;

    Parking(KeyValueStore<String, Parked> store, TopologyOptions options) {
        this.store = store;
        this.options = options;
        try (KeyValueIterator<String, Parked> all = store.all()) {
            all.forEachRemaining(entry -> bytes += weight(entry.value));
        }
    }

    /** False where there is no room, or no time, for it to wait. */
    boolean park(Source source, byte[] value, long now) {
        Parked parked = new Parked(
                source.toOrigin(),
                ByteBuffer.wrap(value),
                now + options.contractGrace().toMillis());
        if (options.contractGrace().isZero()
                || bytes + weight(parked) > MAX_BYTES
                || value.length + OVERHEAD > source.room(options.maxRecordBytes())) {
            return false;
        }
        store.put(String.format(Locale.ROOT, "%019d", source.offset()), parked);
        bytes += weight(parked);
        return true;
    }

    boolean hasNewsIn(Contracts contracts) {
        return bytes > 0 && !contracts.equals(tried);
    }

    /** Takes out the records whose contract has come, and those whose time is up. */
    List<Passage> release(Contracts contracts, long now) {
        boolean news = hasNewsIn(contracts);
        List<Passage> leaving = new ArrayList<>();
        for (KeyValue<String, Parked> entry : bytes == 0 ? List.<KeyValue<String, Parked>>of() : due(news, now)) {
            Parked parked = entry.value;
            Passage passage = Passage.admit(Utils.toArray(parked.getValue()), Source.of(parked.getOrigin()), contracts);
            if (!passage.lacksContract() || parked.getUntil() <= now) {
                store.delete(entry.key);
                bytes -= weight(parked);
                leaving.add(passage);
            }
        }
        tried = contracts;
        return leaving;
    }

    private List<KeyValue<String, Parked>> due(boolean news, long now) {
        List<KeyValue<String, Parked>> due = new ArrayList<>();
        try (KeyValueIterator<String, Parked> all = store.all()) {
            while (all.hasNext()) {
                KeyValue<String, Parked> entry = all.next();
                if (!news && entry.value.getUntil() > now) {
                    break;
                }
                due.add(entry);
            }
        }
        return due;
    }

    private static long weight(Parked parked) {
        Source source = Source.of(parked.getOrigin());
        return OVERHEAD + parked.getValue().remaining() + Source.sizeBesideValue(source.key(), source.headers());
    }
}
