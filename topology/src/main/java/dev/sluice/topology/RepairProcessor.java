package dev.sluice.topology;

import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.stored.HeldAnswer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Gives every held answer its first outcome. */
final class RepairProcessor extends ContextualProcessor<String, Object, Object, Object> {
    private final Tally tally;
    private final FirstOutcomes outcomes;

    RepairProcessor(TopologyOptions options) {
        this.tally = new Tally(options.windows(), Outlets.ARBITER);
        this.outcomes = new FirstOutcomes(options, Outlets.ARBITER, tally);
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);
        tally.init(context);
    }

    @Override
    public void process(Record<String, Object> record) {
        asHeld((HeldAnswer) record.value()).send(context());
    }

    private Write asHeld(HeldAnswer held) {
        Source source = Source.of(held.getOrigin());
        try {
            ReviewEvent review = HeldAnswers.review(held);
            Write write = outcomes.review(review, source);
            return write != null
                    ? write
                    : outcomes.tooLarge(review.getRequestId(), source, Utils.toArray(held.getReview()));
        } catch (RuntimeException | StackOverflowError e) {
            return outcomes.deadLetter(DeadLetters.failure(e, null), source, Utils.toArray(held.getReview()));
        }
    }
}
