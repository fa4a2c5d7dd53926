package dev.sluice.engine.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The targets on every row of the tables, where findings are kept, whole and cut short. {@code engine/fuzz} goes on. */
class FuzzTargetsTest {
    @Test
    void theReaderKeepsItsPromises() {
        run(Cases.READER, ReaderTarget::fuzzerTestOneInput);
    }

    @Test
    void theFidelityCheckKeepsItsPromises() {
        run(Cases.FIDELITY, FidelityTarget::fuzzerTestOneInput);
    }

    private static void run(Cases cases, Consumer<byte[]> target) {
        assertThat(cases.seeds()).hasSizeGreaterThan(100);
        for (byte[] seed : cases.seeds()) {
            for (int length = seed.length; length >= 0; length -= 1 + seed.length / 8) {
                target.accept(Arrays.copyOf(seed, length));
            }
        }
    }
}
