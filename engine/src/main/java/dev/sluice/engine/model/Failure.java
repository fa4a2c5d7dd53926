package dev.sluice.engine.model;

import dev.sluice.engine.verdict.Reason;

/** Why an attempt has no reply. */
public enum Failure {
    PROVIDER_DOWN(Reason.PROVIDER_DOWN, "the repair provider cannot be reached, or is overloaded"),
    PROVIDER_ERROR(Reason.PROVIDER_ERROR, "the call to the repair provider failed"),
    PROVIDER_TIMEOUT(Reason.PROVIDER_TIMEOUT, "the repair provider did not answer within repair.timeout"),
    BUDGET_SPENT(Reason.BUDGET_SPENT, "what is left of repair.daily_tokens does not cover this call"),
    PAUSED(Reason.REPAIR_PAUSED, "repair by model is paused"),
    DEADLINE(Reason.REPAIR_DEADLINE, "no reply came within repair.deadline"),
    ATTEMPT_USED(Reason.ATTEMPT_USED, "this request_id has had its one attempt, for another answer");

    private final Reason reason;
    private final String description;

    Failure(Reason reason, String description) {
        this.reason = reason;
        this.description = description;
    }

    /** The reason with which the record goes to review. */
    public Reason reason() {
        return reason;
    }

    String description() {
        return description;
    }

    /** False where Sluice chose not to call, so that the quality rates count no repair. */
    boolean wasTried() {
        return this != BUDGET_SPENT && this != PAUSED && this != ATTEMPT_USED;
    }
}
