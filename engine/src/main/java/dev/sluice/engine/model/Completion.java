package dev.sluice.engine.model;

import dev.sluice.engine.verdict.Answer;
import org.jspecify.annotations.Nullable;

/** How the one attempt of a request ended. */
public sealed interface Completion {
    /** What the attempt takes from a budget, which is all that was reserved wherever the true cost is unknown. */
    long tokensSpent(long reserved);

    /** The model answered, well or badly. */
    record Reply(
            Answer answer,
            String model,
            @Nullable Long inputTokens,
            @Nullable Long outputTokens,
            long milliseconds) implements Completion {
        @Override
        public long tokensSpent(long reserved) {
            // Some servers report zeros in place of a count.
            return inputTokens != null && inputTokens > 0 && outputTokens != null && outputTokens >= 0
                    ? inputTokens + outputTokens
                    : reserved;
        }
    }

    /**
     * There is no reply.
     *
     * @param message for people; holds no payload and no secret
     * @param model null where no call was made
     * @param mayHaveCost false where the provider surely produced no completion
     */
    record Failed(Failure failure, String message, @Nullable String model, long milliseconds, boolean mayHaveCost)
            implements Completion {
        /** A failure that Sluice decides by itself, with no word from a provider. */
        public Failed(Failure failure) {
            this(failure, failure.description(), null, 0, false);
        }

        @Override
        public long tokensSpent(long reserved) {
            return mayHaveCost ? reserved : 0;
        }
    }
}
