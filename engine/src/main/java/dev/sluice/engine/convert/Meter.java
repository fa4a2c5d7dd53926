package dev.sluice.engine.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.regex.Budget;
import dev.sluice.engine.regex.MeteredText;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the work of the conversion on this thread. JSLT hands no state to functions or imports, hence the thread. */
final class Meter {
    static final long MAX_STEPS = 20_000_000;

    private static final int CHARS_PER_STEP = 4;
    private static final ThreadLocal<Budget> BUDGET = new ThreadLocal<>();

    private Meter() {}

    static JsonNode run(Supplier<JsonNode> conversion) {
        BUDGET.set(new Budget(MAX_STEPS));
        try {
            return conversion.get();
        } finally {
            BUDGET.remove();
        }
    }

    static void spend(long steps) {
        BUDGET.get().spend(steps);
    }

    static void spendOnText(long chars) {
        spend(1 + chars / CHARS_PER_STEP);
    }

    /** Pays for a value as if written out: one that shares its parts can be far larger than the work that made it. */
    static JsonNode weigh(JsonNode value) {
        spendOnText(value.isTextual() ? value.textValue().length() : 0);
        value.fieldNames().forEachRemaining(name -> spendOnText(name.length()));
        value.forEach(Meter::weigh);
        return value;
    }

    /** Tries a pattern at a step for each character read, so that one which backtracks never reaches JSLT. */
    static long countMatches(String pattern, String text) {
        spend(pattern.length());
        Matcher matcher = Pattern.compile(pattern).matcher(new MeteredText(text, BUDGET.get()));
        long count = 0;
        while (matcher.find()) {
            count++;
        }
        return count;
    }
}
