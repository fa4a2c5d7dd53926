package dev.sluice.topology.config;

import dev.sluice.engine.contract.Contracts;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What the topology is built from.
 *
 * @param contracts asked once for each record; the validated topic of every contract that it gives must exist
 * @param contractGrace how long a record waits for a contract that is not loaded
 * @param maxRecordBytes the largest record that the producer and every output topic take
 */
public record TopologyOptions(
        Topics topics,
        Supplier<Contracts> contracts,
        Duration contractGrace,
        OutputEncoder encoder,
        int maxRecordBytes,
        Windows windows,
        Repairs repairs,
        Queue queue,
        Inputs inputs) {
    /** For plain JSON, and contracts that can always be read. */
    public TopologyOptions(
            Topics topics,
            Supplier<Contracts> contracts,
            Duration contractGrace,
            OutputEncoder encoder,
            int maxRecordBytes,
            Windows windows,
            Repairs repairs,
            Queue queue) {
        this(
                topics,
                contracts,
                contractGrace,
                encoder,
                maxRecordBytes,
                windows,
                repairs,
                queue,
                new Inputs(InputDecoder.PLAIN_JSON, () -> Long.MAX_VALUE));
    }

    /**
     * What input may have to wait for.
     *
     * @param contractsKnownAt when the contracts in force were last seen to be all that there are; a record that came
     *     later keeps waiting for its own
     */
    public record Inputs(InputDecoder decoder, LongSupplier contractsKnownAt) {}

    /**
     * How long the queue keeps things. An item that waits for review is kept for ever.
     *
     * @param retention of a closed item, and of the verdict on a decision
     * @param auditRetention of a sample that nobody touches
     * @param mayHold whether an item may be waiting under a request's key. It is asked on every delivery, so it must
     *     not block; a wrong yes costs one small message to the arbiter
     */
    public record Queue(Duration claim, Duration retention, Duration auditRetention, Predicate<String> mayHold) {}

    /**
     * How repairs by model are kept.
     *
     * @param enabled whether a provider is set; records that already wait get their outcome either way
     * @param deadline how long a record waits for the worker and the model together
     * @param retention how long after its deadline an attempt is remembered
     */
    public record Repairs(boolean enabled, Duration deadline, Duration retention) {}

    /**
     * How outcomes are counted.
     *
     * @param lateness how long after its end a window still takes counts
     * @param maxGroups the groups of one window, {@code other} aside
     */
    public record Windows(Duration size, Duration lateness, int maxGroups) {}
}
