package dev.sluice.engine.contract;

import java.util.Set;

/**
 * Which actions an answer may ask for. Names are compared exactly.
 *
 * @param at the pointer of an action or a list of them, with {@code *} for every item of a list
 */
public record ActionPolicy(String at, Set<String> allow, Set<String> needsApproval) {}
