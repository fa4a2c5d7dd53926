package dev.sluice.topology.config;

/** The names of the sinks and the tally's store, of which each sub-topology that gives outcomes has its own. */
public record Outlets(String validated, String deadLetter, String arbiter, String deltas, String deltaStore) {
    public static final Outlets ROUTE =
            new Outlets("validated-out", "dead-letter-out", Names.ARBITER_OUT, "route-deltas-out", "route-deltas");
    public static final Outlets ARBITER = new Outlets(
            "arbiter-validated-out",
            "arbiter-dead-letter-out",
            "arbiter-samples-out",
            "arbiter-deltas-out",
            "arbiter-deltas");
}
