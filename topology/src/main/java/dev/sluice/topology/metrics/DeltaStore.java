package dev.sluice.topology.metrics;

import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.store.FormatVersion;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * One task's counts since they were last passed on. A processor has no hook before a commit, so every count is appended
 * to a journal in a cached, logged store. Its changelog gets a record for each page, however many cells the traffic has.
 *
 * <p>An entry of the journal is the number of a cell, the cell itself if that number is new, and the counts to add.
 */
public final class DeltaStore {
    /** Every count copies the open page. */
    private static final int PAGE_BYTES = 1024;

    /** A flood of labels is passed on early, which bounds the heap and the store. */
    public static final int MAX_BYTES = 1 << 20;

    private final String name;
    private final Duration interval;
    private final Consumer<List<Delta>> receiver;

    /** What the journal adds up to, by the number of each cell. */
    private final List<Delta> sums = new ArrayList<>();

    private final Map<Cell, Integer> numbers = new HashMap<>();
    private final ByteArrayOutputStream page = new ByteArrayOutputStream();
    private final DataOutputStream entries = new DataOutputStream(page);
    private int pages;
    private int closedBytes;
    private boolean loaded;

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private KeyValueStore<Integer, byte[]> store;

    /** The receiver runs in the transaction that empties the journal. */
    DeltaStore(String name, Duration interval, Consumer<List<Delta>> receiver) {
        this.name = name;
        this.interval = interval;
        this.receiver = receiver;
    }

    void init(ProcessorContext<?, ?> context) {
        // A task starts again after an aborted transaction, whose counts must be forgotten.
        forget();
        loaded = false;
        store = context.getStateStore(name);
        context.schedule(interval, PunctuationType.WALL_CLOCK_TIME, now -> passOn());
    }

    void add(Cell cell, Counts more) {
        load();
        if (page.size() == 0) {
            page.write(FormatVersion.CURRENT);
            pages++;
        }
        int known = sums.size();
        int number = numberOf(cell);
        sums.get(number).counts().add(more);
        try {
            entries.writeInt(number);
            if (number == known) {
                cell.write(entries);
            }
            more.write(entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        store.put(pages - 1, page.toByteArray());
        if (page.size() >= PAGE_BYTES) {
            closedBytes += page.size();
            page.reset();
            if (closedBytes >= MAX_BYTES) {
                passOn();
            }
        }
    }

    private void passOn() {
        load();
        List<Delta> deltas = List.copyOf(sums);
        for (int number = 0; number < pages; number++) {
            store.put(number, null);
        }
        forget();
        receiver.accept(deltas);
    }

    private void load() {
        if (loaded) {
            return;
        }
        for (byte[] stored = store.get(pages); stored != null; stored = store.get(++pages)) {
            closedBytes += stored.length;
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(FormatVersion.unstamp(name, stored)));
            try {
                while (in.available() > 0) {
                    int number = in.readInt();
                    sums.get(number < sums.size() ? number : numberOf(Cell.read(in)))
                            .counts()
                            .add(Counts.read(in));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(name + " holds a damaged record", e);
            }
        }
        loaded = true;
    }

    private int numberOf(Cell cell) {
        return numbers.computeIfAbsent(cell, first -> {
            sums.add(new Delta(first, new Counts()));
            return sums.size() - 1;
        });
    }

    private void forget() {
        sums.clear();
        numbers.clear();
        page.reset();
        pages = 0;
        closedBytes = 0;
    }
}
