package dev.sluice.engine.lint;

import dev.sluice.engine.verdict.Coded;

/** The codes of the findings that are advice, which a user may choose to leave out. */
public enum Advice implements Coded {
    OPEN_OBJECT,
    UNTYPED,
    UNBOUNDED_LIST,
    UNBOUNDED_STRING,
    NO_WAY_TO_DECLINE,
    INVALID_EXAMPLES,
    UNUSED_ALIAS,
    NO_REPLACEMENT,
    DEPRECATED_REPLACEMENT,
    UNKNOWN_KEYWORD,
    UNKNOWN_FORMAT
}
