package dev.sluice.topology.decision;

import dev.sluice.engine.event.Cause;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.outcome.Failures;
import dev.sluice.topology.outcome.Shortening;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.queue.Item;
import dev.sluice.topology.queue.ItemStatus;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the arbiter makes of a command, before any of it is written.
 *
 * @param status of the item once the effect is written; null where there is no item
 */
public record Ruling(DecisionResult result, @Nullable ItemStatus status, List<ErrorEntry> errors, Write effect) {
    private static final Write NOTHING = context -> {};

    public static Ruling won(ItemStatus status, Write effect) {
        return new Ruling(DecisionResult.WON, status, List.of(), effect);
    }

    public static Ruling lost(DecisionResult result, @Nullable Item item, String code, String message) {
        return new Ruling(
                result, item == null ? null : item.status(), List.of(new ErrorEntry(code, "", message)), NOTHING);
    }

    public static Ruling invalid(@Nullable Item item, String code, String message) {
        return lost(DecisionResult.INVALID, item, code, message);
    }

    /** The item stays pending, since what would be delivered has these faults. */
    static Ruling failing(List<ErrorEntry> errors) {
        return new Ruling(DecisionResult.INVALID, ItemStatus.PENDING, errors, NOTHING);
    }

    /** A failure of our own ends in a verdict too. The work must not touch a store, whose failures Streams must see. */
    public static Ruling guarded(@Nullable Item item, Supplier<Ruling> work) {
        try {
            return work.get();
        } catch (RuntimeException | StackOverflowError e) {
            Failures.log("has its decision refused", e);
            return invalid(
                    item,
                    Cause.INTERNAL_ERROR.code(),
                    "Sluice failed on this decision with " + e.getClass().getName());
        }
    }

    Ruling with(Write other) {
        return new Ruling(result, status, errors, other);
    }

    public VerdictEvent verdict(String decisionId, @Nullable String reviewId, long revision) {
        return new VerdictEvent(
                decisionId,
                reviewId,
                result.code(),
                status == null ? null : status.code(),
                revision,
                Shortening.few(errors));
    }
}
