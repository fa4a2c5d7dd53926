package dev.sluice.benchmarks.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void refusesALostEventAndARepeatedOne() {
        Ledger ledger = new Ledger();
        ledger.add(0, true);
        ledger.add(2, false);

        assertThatThrownBy(() -> ledger.requireAll(0, 3)).hasMessage("1 of 3 events have no outcome");
        assertThatThrownBy(() -> ledger.add(2, true)).hasMessage("event 2 has two outcomes");
    }
}
