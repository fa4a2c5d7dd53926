package dev.sluice.topology;

import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Re-keys the decisions that producers write themselves. One that is malformed gets its verdict here. */
final class DecisionIntake extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final TopologyOptions options;

    DecisionIntake(TopologyOptions options) {
        this.options = options;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        RecordMetadata place = context().recordMetadata().orElseThrow();
        long now = context().currentSystemTimeMs();
        String id = place.topic() + "-" + place.partition() + "-" + place.offset();
        ProducerRecord<byte[], byte[]> command;
        try {
            DecisionEvent event =
                    PlainJson.read(Objects.requireNonNullElse(record.value(), new byte[0]), DecisionEvent.class);
            String own = event.getDecisionId();
            id = own == null || own.isBlank() ? id : own;
            event.setDecisionId(id);
            command = command(id, event);
        } catch (MalformedJsonException e) {
            context().forward(Verdicts.record(Decision.malformed(id, e), now), SluiceTopology.MALFORMED_OUT);
            return;
        }
        context().forward(new Record<>(command.key(), command.value(), now), SluiceTopology.COMMANDS_OUT);
    }

    private ProducerRecord<byte[], byte[]> command(String id, DecisionEvent event) {
        Decision.of(id, event);
        ProducerRecord<byte[], byte[]> command = QueueRecords.command(options.topics(), event);
        if (command.value().length + Source.sizeBesideValue(ByteBuffer.wrap(command.key()), List.of())
                > options.maxRecordBytes()) {
            throw new MalformedJsonException(
                    "the decision is over the limit of " + options.maxRecordBytes() + " bytes");
        }
        return command;
    }
}
