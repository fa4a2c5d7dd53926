package dev.sluice.engine.verdict;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking a model to repair an answer.
 *
 * @param model null where no call was made
 * @param reply the model's text; null where there was none
 * @param errors why the attempt failed; empty where it succeeded
 */
public record ModelAttempt(
        RepairKind kind,
        @Nullable String model,
        boolean fidelityChecked,
        @Nullable Long inputTokens,
        @Nullable Long outputTokens,
        long milliseconds,
        @Nullable String reply,
        List<Problem> errors) {}
