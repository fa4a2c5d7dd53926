package dev.sluice.engine.verdict;

/** How a model's turn ended, in words common to all providers. */
public enum Finish {
    /** The model chose to stop, so closing brackets that are missing were forgotten and not cut off. */
    FINISHED,
    /** Nothing says how the turn ended. */
    UNKNOWN,
    /** The token limit or a failure ended the turn. */
    CUT_OFF,
    /** The provider's content filter ended the turn. */
    FILTERED,
    /** The provider marked the answer as a refusal. */
    REFUSED
}
