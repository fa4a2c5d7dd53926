package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.stored.Command;
import dev.sluice.topology.stored.Envelope;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The records by which a client talks to the arbiter. An item and the verdict that changed it are written in one
 * transaction, so readers of either must use {@code read_committed}.
 */
public final class QueueRecords {
    private QueueRecords() {}

    /**
     * The record to produce, with the default partitioner. The arbiter checks every field, and answers on {@link
     * Topics#verdicts} under the decision's id.
     *
     * @param decision must have a decision id, and its payload, if any, must be strict JSON
     */
    public static ProducerRecord<byte[], byte[]> command(Topics topics, DecisionEvent decision) {
        Objects.requireNonNull(decision.getDecisionId(), "a command needs a decision_id");
        Command command = new Command(ByteBuffer.wrap(PlainJson.write(decision)));
        return new ProducerRecord<>(
                topics.arbiter(),
                ReviewIds.keyOfReview(decision.getReviewId()).getBytes(UTF_8),
                StoredFormat.ENVELOPE.serialize(new Envelope(command)));
    }

    /** Reads a value of {@link Topics#verdicts}. */
    public static VerdictEvent verdict(byte[] value) {
        return PlainJson.read(value, VerdictEvent.class);
    }

    /** Reads a value of {@link Topics#queue}. A record without one means that the item is gone. */
    public static QueueItem item(byte[] value) {
        return PlainJson.read(value, QueueItem.class);
    }
}
