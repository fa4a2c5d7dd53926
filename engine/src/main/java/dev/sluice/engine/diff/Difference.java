package dev.sluice.engine.diff;

/**
 * One change between two versions of a contract.
 *
 * @param pointer the place in the document, with {@code *} for any item or undeclared field
 */
public record Difference(String pointer, String message) {}
