package dev.sluice.topology.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.inspection.Passage;
import dev.sluice.topology.outcome.DeadLetters;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.Command;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.LetterReplay;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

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
        String id = Objects.requireNonNull(decision.getDecisionId(), "a command needs a decision_id");
        Command command = new Command(id, ByteBuffer.wrap(PlainJson.write(decision)));
        return new ProducerRecord<>(
                topics.arbiter(),
                ReviewIds.keyOfReview(decision.getReviewId()).getBytes(UTF_8),
                StoredFormat.ENVELOPE.serialize(new Envelope(command)));
    }

    /**
     * The command to judge a dead letter again, which is answered as a decision is.
     *
     * @param preview whether only the verdict is wanted
     * @return null unless the letter holds a whole input, with the headers that say where that lay
     */
    public static @Nullable ProducerRecord<byte[], byte[]> replay(
            Topics topics, ConsumerRecord<byte[], byte[]> letter, String decisionId, String user, boolean preview) {
        Source source = DeadLetters.sourceOf(letter);
        if (source == null) {
            return null;
        }
        // With no contracts every event is a dead letter, and that names its request.
        String requestId = ((DeadLetter) Passage.admit(letter.value(), source, Contracts.of(List.of()))
                        .admission())
                .requestId();
        LetterReplay replay =
                new LetterReplay(decisionId, user, preview, source.toOrigin(), ByteBuffer.wrap(letter.value()));
        return new ProducerRecord<>(
                topics.arbiter(),
                ReviewIds.keyOfRequest(Objects.requireNonNullElse(requestId, ""))
                        .getBytes(UTF_8),
                StoredFormat.ENVELOPE.serialize(new Envelope(replay)));
    }

    /** Reads a value of {@link Topics#verdicts}. */
    public static VerdictEvent verdict(byte[] value) {
        return PlainJson.read(value, VerdictEvent.class);
    }

    /** Reads a value of {@link Topics#queue}. A record without one means that the item is gone. */
    public static QueueItem item(byte[] value) {
        return PlainJson.readOuter(value, QueueItem.class);
    }

    /** The same, only up to the first long field of its review: enough to sort and filter it. */
    public static QueueItem outline(byte[] value) {
        return PlainJson.readHead(value, QueueItem.class, HeldAnswers.FIRST_TEXT);
    }
}
