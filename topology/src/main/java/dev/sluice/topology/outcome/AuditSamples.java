package dev.sluice.topology.outcome;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.AuditSample;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.HeldAnswer;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Draws a contract's share of deliveries by a hash of the request id, so that a retry draws the same ones. */
final class AuditSamples {
    private static final int HEX_DIGITS = 12;
    private static final double HASHES = Math.pow(16, HEX_DIGITS);

    private AuditSamples() {}

    /** Null unless the delivery is drawn, and fits an item whole: a part of a payload cannot be marked. */
    static @Nullable Write of(
            Accepted response, ValidatedEvent delivered, Source source, int maxRecordBytes, String sink) {
        double share = response.contract().policy().auditSample();
        if (share == 0) {
            return null;
        }
        String key = ReviewIds.keyOfRequest(response.requestId());
        if (Long.parseLong(key, 0, HEX_DIGITS, 16) >= share * HASHES) {
            return null;
        }
        Source bare = new Source(
                source.topic(), source.partition(), source.offset(), source.arrival(), null, new RecordHeaders());
        HeldAnswer answer = HeldAnswers.of(response, Outcomes.sample(response, delivered), bare);
        answer.setEvent(null);
        byte[] envelope = StoredFormat.ENVELOPE.serialize(new Envelope(new AuditSample(answer, delivered.getRoute())));
        if (envelope.length > maxRecordBytes - HeldAnswers.ROOM_FOR_STATE) {
            return null;
        }
        return context -> context.forward(new Record<>(key, envelope, context.currentSystemTimeMs()), sink);
    }
}
