package dev.sluice.topology.repair;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.review.Approval;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.outcome.Deliveries;
import dev.sluice.topology.outcome.FirstOutcomes;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Reviews;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.stored.HeldAnswer;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the outcome of a held answer with what it means for the queue. A replayed dead letter has had its first
 * outcome, and is not counted again.
 */
final class HeldOutcomes {
    private final FirstOutcomes first;
    private final Deliveries deliveries;
    private final Reviews reviews;
    private final Items items;

    HeldOutcomes(TopologyOptions options, Tally tally, Items items) {
        this.first = new FirstOutcomes(options, Outlets.ARBITER, tally);
        this.deliveries = new Deliveries(options, Outlets.ARBITER, tally);
        this.reviews = new Reviews(options);
        this.items = items;
    }

    /** Null when the record is too large. */
    @Nullable
    Write validated(HeldAnswer held, Accepted response, Verdict.Delivered verdict) {
        ValidatedEvent record = Outcomes.validated(response, verdict);
        Source source = Source.of(held.getOrigin());
        Write write = held.getReplayed()
                ? deliveries.of(response, record, verdict.payload().tree(), source)
                : first.validated(response, verdict, source);
        return write == null ? null : write.then(() -> items.supersede(held.getReviewId(), record, source.place()));
    }

    /**
     * Null when the record is too large.
     *
     * @param byRule why rules held the answer, which a failed repair may have replaced in the record
     */
    @Nullable
    Write review(HeldAnswer held, ReviewEvent record, String byRule) {
        return reviewAsItIs(HeldAnswers.with(held, record), record, byRule);
    }

    /** The same for the record that the answer already holds, of which its {@linkplain HeldAnswers#outline outline} will do. */
    @Nullable
    Write reviewAsItIs(HeldAnswer held, ReviewEvent outline, String byRule) {
        Source source = Source.of(held.getOrigin());
        HeldAnswer fitted = items.fit(held);
        Write write = held.getReplayed() ? reviews.of(held, source) : first.review(held, outline, source);
        return fitted == null || write == null
                ? null
                : write.then(() -> items.hold(fitted, !Approval.hasWholeReading(byRule)));
    }

    Write deadLetter(HeldAnswer held, DeadLetter cause) {
        return first.deadLetterOfReview(cause, Source.of(held.getOrigin()), HeldAnswers.reviewJson(held));
    }

    Write tooLarge(HeldAnswer held, String requestId) {
        return deadLetter(held, first.tooLarge(requestId));
    }
}
