package dev.sluice.topology.config;

/** The nodes to which processors forward, and the stores that they share. State is found by these names. */
public final class Names {
    public static final String ARBITER_OUT = "arbiter-out";
    public static final String REVIEW_OUT = "review-out";
    public static final String QUEUE_OUT = "queue-out";
    public static final String REJECTED_OUT = "rejected-out";
    public static final String VERDICTS_OUT = "verdicts-out";
    public static final String COMMANDS_OUT = "commands-out";
    public static final String MALFORMED_OUT = "malformed-out";
    public static final String REPAIR_REQUESTS_OUT = "repair-requests-out";
    public static final String REPAIR_ATTEMPTS = "repair-attempts";
    public static final String REPAIR_WAITING = "repair-waiting";
    public static final String QUEUE_ITEMS = "queue-items";
    public static final String GIVEN_VERDICTS = "given-verdicts";
    public static final String GATHERED_DELTAS = "gathered-deltas";
    public static final String METRIC_TOTALS = "metric-totals";
    public static final String ALERT_HISTORY = "alert-history";
    public static final String METRICS_OUT = "metrics-out";
    public static final String ALERTS = "alerts";

    private Names() {}
}
