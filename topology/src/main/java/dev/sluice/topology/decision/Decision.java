package dev.sluice.topology.decision;

import dev.sluice.engine.event.Dimensions;
import dev.sluice.events.DecisionEntry;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.outcome.Shortening;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A decision that is well formed, and small enough for an item to record. */
public record Decision(
        String id,
        String reviewId,
        Action action,
        String user,
        @Nullable String comment,
        @Nullable String payload) {
    private static final int MAX_NAME_CHARS = 256;
    private static final int MAX_COMMENT_CHARS = 4_000;

    /** Throws {@link MalformedJsonException}, naming the field at fault. */
    static Decision of(String id, DecisionEvent event) {
        Action action = Action.of(event.getAction());
        if (action == null) {
            throw new MalformedJsonException("action must be one of "
                    + Arrays.stream(Action.values()).map(Action::code).toList());
        }
        String user = event.getUser();
        String comment = event.getComment();
        return new Decision(
                bounded("decision_id", id, MAX_NAME_CHARS),
                bounded("review_id", event.getReviewId(), MAX_NAME_CHARS),
                action,
                user == null || user.isBlank() ? Dimensions.UNKNOWN : bounded("user", user, MAX_NAME_CHARS),
                comment == null ? null : bounded("comment", comment, MAX_COMMENT_CHARS),
                event.getPayload());
    }

    static VerdictEvent malformed(String id, MalformedJsonException fault) {
        return Ruling.invalid(null, "malformed", String.valueOf(fault.getMessage()))
                .verdict(Shortening.clip(id, MAX_NAME_CHARS), null, 0);
    }

    public DecisionEntry entry(long now) {
        return new DecisionEntry(reviewId, action.code(), id, user, comment, Instant.ofEpochMilli(now));
    }

    private static String bounded(String field, String value, int limit) {
        if (value.length() > limit) {
            throw new MalformedJsonException(field + " is longer than " + limit + " characters");
        }
        return value;
    }
}
