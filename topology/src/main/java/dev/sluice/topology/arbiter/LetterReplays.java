package dev.sluice.topology.arbiter;

import dev.sluice.engine.Engine;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.decision.Action;
import dev.sluice.topology.decision.Decision;
import dev.sluice.topology.decision.DecisionResult;
import dev.sluice.topology.decision.Ruling;
import dev.sluice.topology.decision.Verdicts;
import dev.sluice.topology.inspection.Passage;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.outcome.Deliveries;
import dev.sluice.topology.outcome.FirstOutcomes;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.queue.ItemStatus;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.repair.RepairProcessor;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.LetterReplay;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/** Judges dead letters again. Each input, known by its place on the raw topic, is let in once. */
final class LetterReplays extends ContextualProcessor<String, LetterReplay, Object, Object> {
    /** Three times the default retention of dead letters. An older one is refused, whatever its topic keeps. */
    private static final Duration MAX_AGE = Duration.ofDays(90);

    /** The margin is for clocks that differ. */
    private static final Duration MEMORY = MAX_AGE.plusDays(1);

    private final TopologyOptions options;
    private final Items items;
    private final Verdicts verdicts;
    private final RepairProcessor repairs;
    private final Deliveries deliveries;

    LetterReplays(TopologyOptions options, Items items, Verdicts verdicts, RepairProcessor repairs, Tally tally) {
        this.options = options;
        this.items = items;
        this.verdicts = verdicts;
        this.repairs = repairs;
        this.deliveries = new Deliveries(options, Outlets.ARBITER, tally);
    }

    @Override
    public void process(Record<String, LetterReplay> record) {
        LetterReplay letter = record.value();
        String id = letter.getDecisionId();
        Source source = Source.of(letter.getOrigin());
        // With the request, since offsets start again in a topic that is made anew.
        String key = record.key() + "@" + source.place();
        Ruling repeated = Ruling.lost(DecisionResult.CONFLICT, null, "already_replayed", "it has been replayed before");
        if (verdicts.repeat(key, id, repeated.verdict(id, null, 0))) {
            return;
        }
        Admission admission = Passage.admit(
                        Utils.toArray(letter.getValue()),
                        source,
                        options.contracts().get())
                .admission();
        String reviewId = admission instanceof Accepted response ? ReviewIds.of(response) : null;
        Ruling ruling = rule(letter, admission);
        VerdictEvent verdict = ruling.verdict(id, reviewId, 0);
        if (ruling.result() == DecisionResult.WON && !letter.getPreview()) {
            ruling.effect().send(context());
            verdicts.remember(key, id, verdict, MEMORY);
        }
        verdicts.give(verdict);
    }

    private Ruling rule(LetterReplay letter, Admission admission) {
        if (admission instanceof DeadLetter still) {
            return Ruling.invalid(null, still.cause().code(), still.message());
        }
        if (letter.getOrigin().getArrival() < now() - MAX_AGE.toMillis()) {
            return Ruling.invalid(
                    null, "too_old", "a replay is remembered for " + MAX_AGE.toDays() + " days, and it is older");
        }
        Accepted response = (Accepted) admission;
        if (items.isDecided(ReviewIds.of(response))) {
            return Ruling.lost(
                    DecisionResult.CONFLICT, null, "already_decided", "a copy of its answer has been decided");
        }
        return Ruling.guarded(null, () -> judge(letter, response));
    }

    private Ruling judge(LetterReplay letter, Accepted response) {
        Source source = Source.of(letter.getOrigin());
        String reviewId = ReviewIds.of(response);
        Verdict verdict = Engine.check(response, Instant.ofEpochMilli(now()));
        if (verdict instanceof Verdict.Delivered delivered) {
            ValidatedEvent record = Outcomes.validated(response, delivered);
            record.setDecision(
                    new Decision(letter.getDecisionId(), reviewId, Action.REPLAY, letter.getUser(), null, null)
                            .entry(now()));
            Write write = deliveries.of(response, record, delivered.payload().tree(), source);
            return write == null
                    ? tooLarge()
                    : Ruling.won(
                            ItemStatus.REPLAYED, write.then(() -> items.supersede(reviewId, record, source.place())));
        }
        ReviewEvent review = Outcomes.review(response, (Verdict.Held) verdict);
        HeldAnswer held = items.fit(HeldAnswers.of(response, review, source), review);
        if (held == null) {
            return tooLarge();
        }
        held.setReplayed(true);
        return Ruling.won(ItemStatus.PENDING, context -> repairs.hold(ReviewIds.keyOfReview(reviewId), held));
    }

    private Ruling tooLarge() {
        return Ruling.invalid(null, Cause.TOO_LARGE.code(), FirstOutcomes.overLimit(options.maxRecordBytes()));
    }

    private long now() {
        return context().currentSystemTimeMs();
    }
}
