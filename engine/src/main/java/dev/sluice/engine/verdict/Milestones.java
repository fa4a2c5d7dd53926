package dev.sluice.engine.verdict;

/**
 * How far an answer came by itself. The quality rates are sums of these.
 *
 * @param parsed it was strict JSON once its wrapping was removed
 * @param schemaValid it passed the JSON Schema with no repair
 * @param repairTried a repair was applied or attempted
 */
public record Milestones(boolean parsed, boolean schemaValid, boolean repairTried) {}
