package dev.sluice.engine.verdict;

/** Every edit that Sluice can make to an answer. */
public enum ChangeKind implements Coded {
    FENCE_REMOVED,
    PROSE_REMOVED,
    REASONING_REMOVED,
    SPECIAL_TOKEN_REMOVED
}
