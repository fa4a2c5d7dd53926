package dev.sluice.app.check;

import dev.sluice.app.cli.CommandFailure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least rates that a run must reach. */
record Thresholds(@Nullable Double parseRate, @Nullable Double validRate) {
    static final String PARSE_FLAG = "--min-parse-rate";
    static final String VALID_FLAG = "--min-valid-rate";

    Thresholds {
        requireRate(PARSE_FLAG, parseRate);
        requireRate(VALID_FLAG, validRate);
    }

    private static void requireRate(String flag, @Nullable Double rate) {
        if (rate != null && !(rate >= 0 && rate <= 1)) {
            throw CommandFailure.usage(flag + " takes a rate from 0 to 1, as in 0.97, not " + rate);
        }
    }

    /** A run with no responses meets no threshold: an empty or unreadable file must not open a gate. */
    void enforce(Summary summary) {
        List<String> misses = new ArrayList<>();
        judge(PARSE_FLAG, parseRate, summary.parsed(), summary.responses(), misses);
        judge(VALID_FLAG, validRate, summary.schemaValid(), summary.responses(), misses);
        if (!misses.isEmpty()) {
            throw CommandFailure.failed(String.join("; ", misses));
        }
    }

    private static void judge(String flag, @Nullable Double least, long count, long total, List<String> misses) {
        if (least != null && (total == 0 || (double) count / total < least)) {
            misses.add(flag + " " + least + " is missed, with " + count + " of " + total + " responses");
        }
    }
}
