package dev.sluice.topology.decision;

import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.config.InputDecoder;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.intake.Parking;
import dev.sluice.topology.intake.Reception;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.queue.QueueRecords;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Re-keys the decisions that producers write themselves. One that is malformed gets its verdict here. */
public final class DecisionIntake extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final TopologyOptions options;

    @SuppressWarnings("NullAway.Init") // Set by init.
    private Reception reception;

    public DecisionIntake(TopologyOptions options) {
        this.options = options;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        super.init(context);
        Parking parking = new Parking(context.getStateStore(Parking.DECISIONS_STORE), options.maxRecordBytes());
        reception = new Reception(
                options,
                DecisionEvent.getClassSchema(),
                parking,
                (source, original, decoded) -> receive(source, decoded));
        context.schedule(Reception.TICK, PunctuationType.WALL_CLOCK_TIME, now -> reception.release());
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long now = context().currentSystemTimeMs();
        reception.take(Source.of(record, context().recordMetadata().orElseThrow(), now), record.value(), now);
    }

    private void receive(Source source, InputDecoder.Decoded decoded) {
        long now = context().currentSystemTimeMs();
        String id = source.topic() + "-" + source.partition() + "-" + source.offset();
        ProducerRecord<byte[], byte[]> command;
        try {
            if (decoded instanceof InputDecoder.Refused refused) {
                throw new MalformedJsonException(refused.message());
            }
            byte[] json = Objects.requireNonNullElse(((InputDecoder.Json) decoded).json(), new byte[0]);
            DecisionEvent event = PlainJson.read(json, DecisionEvent.class);
            String own = event.getDecisionId();
            id = own == null || own.isBlank() ? id : own;
            event.setDecisionId(id);
            WrittenDecisions.complete(event, json);
            command = command(id, event);
        } catch (MalformedJsonException e) {
            context().forward(Verdicts.record(Decision.malformed(id, e), now), Names.MALFORMED_OUT);
            return;
        }
        context().forward(new Record<>(command.key(), command.value(), now), Names.COMMANDS_OUT);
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
