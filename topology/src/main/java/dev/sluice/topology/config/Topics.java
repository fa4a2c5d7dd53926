package dev.sluice.topology.config;

import dev.sluice.engine.contract.ContractId;

/** The name of every topic. The prefix is also the id of the Streams application. */
public record Topics(String prefix) {
    public String raw() {
        return prefix + ".raw";
    }

    public String validated(ContractId contract) {
        return validatedPrefix() + contract.name() + "." + contract.version();
    }

    public String validatedPrefix() {
        return prefix + ".validated.";
    }

    public String review() {
        return prefix + ".review";
    }

    public String decisions() {
        return prefix + ".review-decisions";
    }

    /** Keyed by decision id. Always plain JSON. */
    public String verdicts() {
        return prefix + ".review-verdicts";
    }

    public String rejected() {
        return prefix + ".rejected";
    }

    /** Compacted, and keyed by review id. Always plain JSON. */
    public String queue() {
        return prefix + ".internal.queue";
    }

    public String deadLetter() {
        return prefix + ".dead-letter";
    }

    public String metrics() {
        return prefix + ".metrics";
    }

    public String alerts() {
        return prefix + ".alerts";
    }

    public String arbiter() {
        return prefix + ".internal.arbiter";
    }

    /** Counts that are new, in a binary format. The committed ones add up to the totals. */
    public String metricDeltas() {
        return prefix + ".internal.metric-deltas";
    }

    /** Has one partition, so that one worker owns the budget. */
    public String repairRequests() {
        return prefix + ".internal.repair-requests";
    }

    /** Its last record says whether repair by model is paused. */
    public String repairSwitch() {
        return prefix + ".internal.repair-switch";
    }

    /** Kafka Streams fixes this form. */
    public String changelog(String store) {
        return prefix + "-" + store + "-changelog";
    }
}
