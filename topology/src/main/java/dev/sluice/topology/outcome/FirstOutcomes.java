package dev.sluice.topology.outcome;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.stored.HeldAnswer;
import org.jspecify.annotations.Nullable;

/** Pairs an input's first outcome with its count, so that neither is written without the other. */
public final class FirstOutcomes {
    private final int maxBytes;
    private final Outlets outlets;
    private final Deliveries deliveries;
    private final Reviews reviews;
    private final Tally tally;

    public FirstOutcomes(TopologyOptions options, Outlets outlets, Tally tally) {
        this.maxBytes = options.maxRecordBytes();
        this.outlets = outlets;
        this.deliveries = new Deliveries(options, outlets, tally);
        this.reviews = new Reviews(options);
        this.tally = tally;
    }

    /** Null when the record is too large. */
    public @Nullable Write validated(Accepted response, Verdict.Delivered verdict, Source source) {
        ValidatedEvent record = Outcomes.validated(response, verdict);
        Write write = deliveries.of(response, record, verdict.payload().tree(), source);
        return write == null ? null : write.then(() -> tally.validated(source.arrival(), response, record));
    }

    /** Null when the record is too large. */
    public @Nullable Write review(HeldAnswer held, ReviewEvent outline, Source source) {
        Write write = reviews.of(held, source);
        return write == null ? null : write.then(() -> tally.reviewed(source.arrival(), outline));
    }

    public Write tooLarge(String requestId, Source source, byte @Nullable [] value) {
        return deadLetter(tooLarge(requestId), source, value);
    }

    public DeadLetter tooLarge(String requestId) {
        return new DeadLetter(Cause.TOO_LARGE, overLimit(maxBytes), requestId);
    }

    public static String overLimit(int maxBytes) {
        return "its outcome would be over the limit of " + maxBytes + " bytes for a record";
    }

    public Write deadLetter(DeadLetter cause, Source source, byte @Nullable [] value) {
        return deadLetter(cause, source, value, true);
    }

    /** The arbiter has no input's own bytes, so its review record stands in. */
    public Write deadLetterOfReview(DeadLetter cause, Source source, byte[] review) {
        return deadLetter(cause, source, review, false);
    }

    private Write deadLetter(DeadLetter cause, Source source, byte @Nullable [] value, boolean whole) {
        return context -> {
            context.forward(
                    DeadLetters.of(cause, source, value, whole, context.currentSystemTimeMs(), maxBytes),
                    outlets.deadLetter());
            tally.deadLetter(source.arrival());
        };
    }
}
