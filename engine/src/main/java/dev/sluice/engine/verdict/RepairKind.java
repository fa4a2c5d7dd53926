package dev.sluice.engine.verdict;

/** What a repair model is asked to do. */
public enum RepairKind implements Coded {
    /** Put the facts of the original text into the contract's structure. The reply must be faithful to that text. */
    FORMAT,
    /** Do the original task again. The reply is a new answer, so fidelity does not apply. */
    REGENERATION
}
