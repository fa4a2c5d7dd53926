package dev.sluice.topology;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Sends each inspected record to exactly one place: its validated topic, the arbiter, or the dead letters. */
final class Router extends ContextualProcessor<byte[], Passage, Object, Object> {
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost on every record.
    record Delivery(String topic, byte[] value) {}

    private final TopologyOptions options;
    private final Tally tally;

    Router(TopologyOptions options) {
        this.options = options;
        this.tally = new Tally(options.windows(), SluiceTopology.ROUTE_DELTAS, SluiceTopology.ROUTE_DELTAS_OUT);
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);
        tally.init(context);
    }

    @Override
    public void process(Record<byte[], Passage> record) {
        Passage passage = record.value();
        Source source = sourceOf(record);
        Runnable send;
        try {
            send = prepare(passage, source);
        } catch (RuntimeException | StackOverflowError e) {
            String requestId = passage.admission() instanceof Accepted response ? response.requestId() : null;
            send = deadLetter(DeadLetters.failure(e, requestId), passage, source);
        }
        send.run();
    }

    /** Does all that the record can make fail, and leaves to the result all that Kafka can. */
    private Runnable prepare(Passage passage, Source source) {
        if (!(passage.admission() instanceof Accepted response)) {
            return deadLetter((DeadLetter) passage.admission(), passage, source);
        }
        if (passage.verdict() instanceof Verdict.Delivered verdict) {
            String topic = options.topics().validated(response.contract().id());
            byte[] value = options.encoder().encode(topic, Outcomes.validated(response, verdict));
            if (Source.sizeBesideValue(source.key(), source.headers()) + value.length <= options.maxRecordBytes()) {
                return () -> {
                    context()
                            .forward(
                                    new Record<>(
                                            source.keyBytes(),
                                            new Delivery(topic, value),
                                            now(),
                                            source.inheritedHeaders()),
                                    SluiceTopology.VALIDATED_OUT);
                    tally.validated(source.arrival(), Group.of(response), verdict.milestones());
                };
            }
        } else {
            ReviewEvent review = Outcomes.review(response, (Verdict.Held) passage.verdict());
            byte[] envelope = Envelopes.pack(response, review, source, options.maxRecordBytes());
            if (envelope != null) {
                String key = ReviewIds.keyOfReview(review.getReviewId());
                return () -> context().forward(new Record<>(key, envelope, now()), SluiceTopology.ARBITER_OUT);
            }
        }
        String message = "its outcome would be over the limit of " + options.maxRecordBytes() + " bytes for a record";
        return deadLetter(new DeadLetter(Cause.TOO_LARGE, message, response.requestId()), passage, source);
    }

    private Runnable deadLetter(DeadLetter cause, Passage passage, Source source) {
        return () -> {
            context()
                    .forward(
                            DeadLetters.of(cause, source, passage.original(), now(), options.maxRecordBytes()),
                            SluiceTopology.DEAD_LETTER_OUT);
            tally.deadLetter(source.arrival());
        };
    }

    private Source sourceOf(Record<byte[], Passage> record) {
        RecordMetadata place = context().recordMetadata().orElseThrow();
        long time = record.timestamp();
        boolean credible =
                time <= now() && time >= now() - options.windows().lateness().toMillis();
        return new Source(
                place.topic(),
                place.partition(),
                place.offset(),
                credible ? time : now(),
                Utils.wrapNullable(record.key()),
                record.headers());
    }

    private long now() {
        return context().currentSystemTimeMs();
    }
}
