package dev.sluice.engine.regex;

/**
 * An ECMA-262 pattern in another engine's syntax.
 *
 * @param linear whether re2j can express it, in a program of reasonable size
 * @param repeatsGroup whether a quantifier follows a group
 * @param borrowed whether it uses syntax of Python or Rust, which Pydantic copies into schemas
 */
record Translation(String pattern, boolean linear, boolean repeatsGroup, boolean borrowed) {}
