package dev.sluice.topology;

/** The names of the sinks and the tally's store, of which each sub-topology that gives outcomes has its own. */
record Outlets(String validated, String deadLetter, String arbiter, String deltas, String deltaStore) {
    static final Outlets ROUTE = new Outlets(
            "validated-out", "dead-letter-out", SluiceTopology.ARBITER_OUT, "route-deltas-out", "route-deltas");
    static final Outlets ARBITER = new Outlets(
            "arbiter-validated-out",
            "arbiter-dead-letter-out",
            "arbiter-samples-out",
            "arbiter-deltas-out",
            "arbiter-deltas");
}
