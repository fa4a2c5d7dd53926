package dev.sluice.engine.contract;

import dev.sluice.engine.cel.Condition;

/**
 * A condition on a payload and its event.
 *
 * @param pointer the field that its error points at; empty for the whole document
 * @param asksForReview a payload that fails it is held, but a reviewer may approve it as it stands
 */
public record BusinessRule(String id, Condition require, String message, String pointer, boolean asksForReview) {}
