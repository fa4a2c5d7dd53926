package dev.sluice.topology.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaStoreTest {
    private static final String STORE = "deltas";

    /** All that a transaction keeps or undoes together. */
    private record State(Map<Integer, byte[]> journal, Map<Cell, Long> added, Map<Cell, Long> passedOn) {}

    private final DeltaStore deltas = new DeltaStore(STORE, Duration.ofSeconds(1), this::receive);
    private MockProcessorContext<Object, Object> context;
    private KeyValueStore<Integer, byte[]> store;
    private Map<Cell, Long> added;
    private Map<Cell, Long> passedOn;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void passesEachCommittedCountOnOnceWhateverIsAborted(long seed) {
        Random random = new Random(seed);
        State committed = new State(Map.of(), Map.of(), Map.of());
        startFrom(committed);
        for (int step = 0; step < 5_000; step++) {
            int move = random.nextInt(100);
            if (move == 0) {
                passOn();
            } else if (move < 3) {
                startFrom(committed);
            } else if (move < 9) {
                committed = state();
            } else {
                add("model-" + random.nextInt(40), random.nextInt(1, 1_000));
            }
        }
        startFrom(committed);
        passOn();

        assertThat(passedOn).hasSize(40).isEqualTo(committed.added());
        assertThat(state().journal()).isEmpty();
    }

    private void add(String model, long count) {
        Cell cell = new Cell(new Slot(0, 60_000, new Group(model, "p", "note", "v1")), null, List.of());
        deltas.add(cell, new Counts().add(Count.TOTAL, count));
        added.merge(cell, count, Long::sum);
    }

    private void receive(List<Delta> sums) {
        sums.forEach(sum -> passedOn.merge(sum.cell(), sum.counts().get(Count.TOTAL), Long::sum));
    }

    private void passOn() {
        context.scheduledPunctuators().get(0).getPunctuator().punctuate(0);
    }

    /** As Streams revives a task: the same processor, over a store that is restored to the last commit. */
    private void startFrom(State state) {
        context = new MockProcessorContext<>();
        store = Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STORE), Serdes.Integer(), Serdes.ByteArray())
                .withLoggingDisabled()
                .build();
        store.init(context.getStateStoreContext(), store);
        context.addStateStore(store);
        state.journal().forEach(store::put);
        deltas.init(context);
        added = new HashMap<>(state.added());
        passedOn = new HashMap<>(state.passedOn());
    }

    private State state() {
        Map<Integer, byte[]> journal = new HashMap<>();
        try (var pages = store.all()) {
            pages.forEachRemaining(page -> journal.put(page.key, page.value));
        }
        return new State(journal, Map.copyOf(added), Map.copyOf(passedOn));
    }
}
