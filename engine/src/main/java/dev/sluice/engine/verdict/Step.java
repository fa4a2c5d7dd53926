package dev.sluice.engine.verdict;

/** One line of an account, for a person, of what a stage found, changed or refused. It may quote the model's text. */
public record Step(String stage, String text) {}
