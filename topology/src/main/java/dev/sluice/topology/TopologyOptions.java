package dev.sluice.topology;

import dev.sluice.engine.contract.Contracts;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * What the topology is built from.
 *
 * @param contracts asked once for each record; the validated topic of every contract that it gives must exist
 * @param maxRecordBytes the largest record that the producer and every output topic take
 */
public record TopologyOptions(
        Topics topics, Supplier<Contracts> contracts, OutputEncoder encoder, int maxRecordBytes, Windows windows) {
    /**
     * How outcomes are counted.
     *
     * @param lateness how long after its end a window still takes counts
     * @param maxGroups the groups of one window, {@code other} aside
     */
    public record Windows(Duration size, Duration lateness, int maxGroups) {}
}
