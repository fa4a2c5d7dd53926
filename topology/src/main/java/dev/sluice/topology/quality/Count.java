package dev.sluice.topology.quality;

import dev.sluice.engine.verdict.Coded;

/** The fields of a metrics record that can be summed. Stores hold them by position, so a new one goes last. */
public enum Count implements Coded {
    TOTAL,
    VALIDATED,
    REVIEWED,
    JSON_PARSED,
    SCHEMA_VALID,
    REPAIRS_TRIED,
    REPAIRS_SUCCEEDED,
    MODEL_COMPLETIONS,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    REPAIR_INPUT_TOKENS,
    REPAIR_OUTPUT_TOKENS,
    DEAD_LETTERS,
    APPROVED,
    REJECTED,
    SENT_BACK,
    REPLAYED,
    AUDITED_RIGHT,
    AUDITED_WRONG,
    DEPRECATED,
    CONVERTED,
    CONVERSIONS_FAILED;

    private final String code = Coded.super.code();

    @Override
    public String code() {
        return code;
    }

    /** Whether each split has this count too, and not only the whole group. */
    public boolean isSplit() {
        return compareTo(REPAIR_OUTPUT_TOKENS) <= 0;
    }
}
