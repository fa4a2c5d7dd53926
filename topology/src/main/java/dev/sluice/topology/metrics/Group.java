package dev.sluice.topology.metrics;

import static dev.sluice.engine.event.Dimensions.UNKNOWN;

import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.ReviewEvent;

/** What outcomes are counted by. */
public record Group(String model, String promptVersion, String schemaName, String schemaVersion) {
    public static final Group DEAD_LETTERS = new Group(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
    public static final Group OTHER = new Group("other", "other", "other", "other");

    public static Group of(Accepted response) {
        ContractId contract = response.contract().id();
        return new Group(
                response.dimensions().model(),
                response.dimensions().promptVersion(),
                contract.name(),
                contract.version());
    }

    public static Group of(AlertEvent alert) {
        return new Group(alert.getModel(), alert.getPromptVersion(), alert.getSchemaName(), alert.getSchemaVersion());
    }

    public static Group of(ReviewEvent review) {
        return new Group(
                review.getModel(),
                review.getPromptVersion(),
                review.getSchema$().getName(),
                review.getSchema$().getVersion());
    }
}
