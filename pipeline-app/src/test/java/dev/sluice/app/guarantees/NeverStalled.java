package dev.sluice.app.guarantees;

import dev.sluice.app.it.SluiceProcess;
import java.util.List;

/** Every first outcome comes within a generous bound, and records pass one that waits for a silent model. */
final class NeverStalled extends Guarantee {
    private final int[] latest = new int[Sender.PARTITIONS];
    private int timedOut;
    private int overtaken;
    private long longestWait;

    @Override
    void see(Outcome outcome) {
        if (!outcome.isFirst()) {
            return;
        }
        longestWait = Math.max(longestWait, outcome.waited());
        require(outcome.waited() <= SluiceProcess.PATIENCE.toMillis(), outcome, "waited too long");
        int partition = outcome.input() % Sender.PARTITIONS;
        if (outcome.text("reason").equals("provider_timeout")) {
            timedOut++;
            overtaken += latest[partition] > outcome.input() ? 1 : 0;
        }
        latest[partition] = Math.max(latest[partition], outcome.input());
    }

    long longestWait() {
        return longestWait;
    }

    /** Not all need be: the last of a partition has nothing behind it. */
    @Override
    List<String> outstanding() {
        return 2 * overtaken >= timedOut
                ? List.of()
                : List.of("only %d of %d records that waited for a silent model were overtaken"
                        .formatted(overtaken, timedOut));
    }
}
