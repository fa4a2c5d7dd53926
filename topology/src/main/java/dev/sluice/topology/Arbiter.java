package dev.sluice.topology;

import dev.sluice.engine.verdict.Milestones;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.HeldAnswer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * The only writer of the review topic. All messages about one request reach one partition, whose order settles any
 * race between them.
 */
final class Arbiter extends ContextualProcessor<String, byte[], Object, Object> {
    private final TopologyOptions options;
    private final Tally tally;

    Arbiter(TopologyOptions options) {
        this.options = options;
        this.tally = new Tally(options.windows(), SluiceTopology.ARBITER_DELTAS, SluiceTopology.ARBITER_DELTAS_OUT);
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);
        tally.init(context);
    }

    @Override
    public void process(Record<String, byte[]> record) {
        // An envelope in an unknown format stops the client: a newer release wrote it, and skipping would lose it.
        Envelope envelope = StoredFormat.ENVELOPE.deserialize(options.topics().arbiter(), record.value());
        hold((HeldAnswer) envelope.getMessage(), Source.of(envelope.getOrigin()));
    }

    private void hold(HeldAnswer held, Source source) {
        long now = context().currentSystemTimeMs();
        byte[] json = Utils.toArray(held.getReview());
        ReviewEvent review;
        byte[] value;
        try {
            review = PlainJson.read(json, ReviewEvent.class);
            value = options.encoder().encode(options.topics().review(), review);
        } catch (RuntimeException | StackOverflowError e) {
            context()
                    .forward(
                            DeadLetters.of(DeadLetters.failure(e, null), source, json, now, options.maxRecordBytes()),
                            SluiceTopology.ARBITER_DEAD_LETTER_OUT);
            tally.deadLetter(source.arrival());
            return;
        }
        context()
                .forward(
                        new Record<>(source.keyBytes(), value, now, source.inheritedHeaders()),
                        SluiceTopology.REVIEW_OUT);
        tally.reviewed(
                source.arrival(),
                Group.of(review),
                new Milestones(review.getJsonParsed(), review.getSchemaValid(), review.getRepairTried()));
    }
}
