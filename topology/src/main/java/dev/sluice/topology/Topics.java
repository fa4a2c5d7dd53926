package dev.sluice.topology;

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

    public String deadLetter() {
        return prefix + ".dead-letter";
    }

    public String metrics() {
        return prefix + ".metrics";
    }

    public String arbiter() {
        return prefix + ".internal.arbiter";
    }

    public String metricDeltas() {
        return prefix + ".internal.metric-deltas";
    }

    /** Kafka Streams fixes this form. */
    public String changelog(String store) {
        return prefix + "-" + store + "-changelog";
    }
}
