package dev.sluice.engine.event;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.events.RawEvent;
import org.jspecify.annotations.Nullable;

/** What {@link Intake} makes of a record. */
public sealed interface Admission {
    /**
     * A response that the engine can judge.
     *
     * @param event the input, with the stop reason and token counts of its response body filled in where it gave none
     */
    record Accepted(RawEvent event, Dimensions dimensions, Contract contract, Answer answer) implements Admission {
        /** An answer that came with no event. */
        public static Accepted bare(Contract contract, Answer answer) {
            RawEvent event = new RawEvent();
            event.setRequestId("");
            String unknown = Dimensions.UNKNOWN;
            return new Accepted(event, new Dimensions(unknown, unknown, unknown, unknown), contract, answer);
        }

        public String requestId() {
            return event.getRequestId();
        }
    }

    /**
     * A record that has no answer to judge.
     *
     * @param message short, and free of the model's text
     * @param requestId null where none could be read
     */
    record DeadLetter(Cause cause, String message, @Nullable String requestId) implements Admission {}
}
