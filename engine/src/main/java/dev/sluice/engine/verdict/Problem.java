package dev.sluice.engine.verdict;

/**
 * One thing that is wrong with an answer.
 *
 * @param code stable, in lower case, for programs and metrics
 * @param pointer the JSON pointer of the field at fault; empty for the whole document
 * @param message for people: the field, the rule and what was found
 */
public record Problem(String code, String pointer, String message) {}
