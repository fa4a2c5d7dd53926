package dev.sluice.engine.verdict;

import dev.sluice.engine.json.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the engine makes of an answer. Bad output is a verdict, never an exception. */
public sealed interface Verdict {
    /** The edits that lead from the text to the payload, or to the best reading. */
    List<Change> changes();

    Milestones milestones();

    /** What came of asking a model for a repair; null where none was wanted. */
    @Nullable
    ModelAttempt attempt();

    /** The payload passes the contract and is the only value that the text can mean. */
    record Delivered(
            Document payload,
            Route route,
            List<Change> changes,
            Milestones milestones,
            @Nullable ModelAttempt attempt) implements Verdict {
        public Delivered(Document payload, Route route, List<Change> changes, Milestones milestones) {
            this(payload, route, changes, milestones, null);
        }
    }

    /**
     * The answer must not be acted on.
     *
     * @param errors never empty
     * @param bestReading a starting point for a reviewer, which may be partial or invalid
     */
    record Held(
            Reason reason,
            List<Problem> errors,
            @Nullable Document bestReading,
            List<Change> changes,
            Milestones milestones,
            @Nullable ModelAttempt attempt)
            implements Verdict {
        public Held(
                Reason reason,
                List<Problem> errors,
                @Nullable Document bestReading,
                List<Change> changes,
                Milestones milestones) {
            this(reason, errors, bestReading, changes, milestones, null);
        }
    }
}
