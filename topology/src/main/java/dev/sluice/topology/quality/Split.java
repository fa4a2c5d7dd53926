package dev.sluice.topology.quality;

import static dev.sluice.engine.event.Dimensions.UNKNOWN;

import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Coded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which a group's responses are divided. Each is counted by itself, never crossed with another. */
public enum Split implements Coded {
    PROJECT,
    TASK_TYPE,
    INPUT_LENGTH,
    OUTPUT_LENGTH;

    /** In tokens, shortest first. Each band ends at four times the end of the one before. */
    public static final List<String> BANDS =
            List.of("0-249", "250-999", "1000-3999", "4000-15999", "16000-63999", "64000+");

    private static final long END_OF_FIRST_BAND = 250;
    private static final long MAX_BELIEVABLE_TOKENS = 1_000_000_000;

    /** A response's value for each split, in their order. */
    public static List<String> valuesOf(
            String project, String taskType, @Nullable Long inputTokens, @Nullable Long outputTokens) {
        return List.of(
                JsonValues.excerpt(project), JsonValues.excerpt(taskType), band(inputTokens), band(outputTokens));
    }

    /** 0 for a count that is missing or absurd, since one such could overflow every sum that it enters. */
    public static long believed(@Nullable Long tokens) {
        return tokens == null || tokens < 0 || tokens > MAX_BELIEVABLE_TOKENS ? 0 : tokens;
    }

    /** The field of a metrics record. */
    String field() {
        return "by_" + code();
    }

    private static String band(@Nullable Long tokens) {
        if (tokens == null || believed(tokens) != tokens) {
            return UNKNOWN;
        }
        int band = 0;
        for (long end = END_OF_FIRST_BAND; tokens >= end && band < BANDS.size() - 1; end *= 4) {
            band++;
        }
        return BANDS.get(band);
    }
}
