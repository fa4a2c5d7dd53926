package dev.sluice.engine.verdict;

/** The way by which a payload came to be delivered. */
public enum Route implements Coded {
    CLEAN,
    RULE_REPAIR,
    MODEL_REPAIR,
    REVIEW
}
