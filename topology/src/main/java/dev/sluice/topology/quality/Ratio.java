package dev.sluice.topology.quality;

import dev.sluice.engine.verdict.Coded;
import org.jspecify.annotations.Nullable;

/** The fields of a metrics record that are worked out from its counts. */
public enum Ratio implements Coded {
    JSON_PARSE_RATE(Count.JSON_PARSED, Count.TOTAL),
    SCHEMA_VALID_RATE(Count.SCHEMA_VALID, Count.TOTAL),
    AUTO_REPAIR_RATE(Count.REPAIRS_TRIED, Count.TOTAL),
    REPAIR_SUCCESS_RATE(Count.REPAIRS_SUCCEEDED, Count.REPAIRS_TRIED),
    MANUAL_REVIEW_RATE(Count.REVIEWED, Count.TOTAL),
    AVERAGE_RETRY_COUNT(Count.MODEL_COMPLETIONS, Count.TOTAL),
    AUDIT_ACCURACY(Count.AUDITED_RIGHT, Count.AUDITED_WRONG);

    private final String code = Coded.super.code();
    private final Count part;
    private final Count divisor;

    Ratio(Count part, Count divisor) {
        this.part = part;
        this.divisor = divisor;
    }

    @Override
    public String code() {
        return code;
    }

    /** Null when there is nothing to divide by. */
    public @Nullable Double of(Counts counts) {
        long whole = counts.get(divisor) + (this == AUDIT_ACCURACY ? counts.get(part) : 0);
        return whole == 0 ? null : (double) counts.get(part) / whole;
    }
}
