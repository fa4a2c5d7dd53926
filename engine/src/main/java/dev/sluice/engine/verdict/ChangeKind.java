package dev.sluice.engine.verdict;

/** Every edit that Sluice can make to an answer. The order counts: cleaning and repair by rule are each a range. */
public enum ChangeKind implements Coded {
    FENCE_REMOVED,
    PROSE_REMOVED,
    REASONING_REMOVED,
    SPECIAL_TOKEN_REMOVED,

    CONTROL_CHARACTER_ESCAPED,
    BACKSLASH_KEPT,
    LATEX_KEPT,
    APOSTROPHE_UNESCAPED,
    INNER_QUOTES_ESCAPED,
    QUOTES_REPLACED,
    KEY_QUOTED,
    COMMA_ADDED,
    COMMA_REMOVED,
    COMMENT_REMOVED,
    PYTHON_LITERAL,
    PUNCTUATION_REPLACED,
    DOUBLED_BRACES,
    BRACKET_CLOSED,
    DUPLICATE_KEY_REMOVED,

    KEY_RENAMED,
    ENUM_CASE,
    ALIAS_APPLIED,
    TYPE_CONVERTED,
    LIST_WRAPPED,
    LIST_UNWRAPPED,
    STRING_DECODED,
    WRAPPER_REMOVED,
    DEFAULT_ADDED,
    NULL_DROPPED,
    EXTRA_FIELD_DROPPED,

    REFORMATTED,
    VALUE_MOVED,
    VALUE_SPLIT,
    KEY_TO_VALUE,
    NULL_ADDED,

    REVIEWER_ADDED,
    REVIEWER_REMOVED,
    REVIEWER_CHANGED;

    private final String code = Coded.super.code();

    @Override
    public String code() {
        return code;
    }

    /** Whether this removes what wraps a document, which is cleaning and not repair. */
    public boolean isCleaning() {
        return compareTo(SPECIAL_TOKEN_REMOVED) <= 0;
    }
}
