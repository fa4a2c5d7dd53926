package dev.sluice.topology.inspection;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.outcome.DeadLetters;
import dev.sluice.topology.outcome.FirstOutcomes;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.DeliveredCopy;
import dev.sluice.topology.stored.Envelope;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Sends each inspected record to exactly one place: its validated topic, the arbiter, or the dead letters. */
public final class Router extends ContextualProcessor<byte[], Passage, Object, Object> {
    private final TopologyOptions options;
    private final Tally tally;
    private final FirstOutcomes outcomes;
    private final EarlyCommits commits = new EarlyCommits();

    public Router(TopologyOptions options) {
        this.options = options;
        this.tally = new Tally(options.windows(), Outlets.ROUTE);
        this.outcomes = new FirstOutcomes(options, Outlets.ROUTE, tally);
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);
        tally.init(context);
        commits.init(context);
    }

    @Override
    public void process(Record<byte[], Passage> record) {
        Passage passage = record.value();
        Source source = passage.source();
        Write write;
        try {
            write = prepare(passage, source);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            String requestId = passage.admission() instanceof Accepted response ? response.requestId() : null;
            write = outcomes.deadLetter(DeadLetters.failure(e, requestId), source, passage.original());
        }
        write.send(context());
    }

    private Write prepare(Passage passage, Source source) {
        if (!(passage.admission() instanceof Accepted response)) {
            return outcomes.deadLetter((DeadLetter) passage.admission(), source, passage.original());
        }
        Write write = passage.verdict() instanceof Verdict.Delivered verdict
                ? validated(response, verdict, source)
                : toArbiter(response, Outcomes.review(response, (Verdict.Held) passage.verdict()), source);
        return write != null ? write : outcomes.tooLarge(response.requestId(), source, passage.original());
    }

    /** An earlier copy may have been held, as under an older contract. Its item must close, or it could be delivered too. */
    private @Nullable Write validated(Accepted response, Verdict.Delivered verdict, Source source) {
        Write write = outcomes.validated(response, verdict, source);
        String key = ReviewIds.keyOfRequest(response.requestId());
        if (write == null || !options.queue().mayHold().test(key)) {
            return write;
        }
        byte[] envelope = StoredFormat.ENVELOPE.serialize(
                new Envelope(new DeliveredCopy(ReviewIds.of(response), source.place())));
        return write.then(() -> context().forward(new Record<>(key, envelope, now()), Names.ARBITER_OUT));
    }

    private @Nullable Write toArbiter(Accepted response, ReviewEvent review, Source source) {
        byte[] envelope = HeldAnswers.pack(response, review, source, options.maxRecordBytes());
        if (envelope == null) {
            return null;
        }
        String key = ReviewIds.keyOfReview(review.getReviewId());
        return context -> {
            context.forward(new Record<>(key, envelope, now()), Names.ARBITER_OUT);
            commits.answerHeld();
        };
    }

    private long now() {
        return context().currentSystemTimeMs();
    }
}
