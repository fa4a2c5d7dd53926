package dev.sluice.topology;

import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.RepairResult;
import java.util.Map;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Hands each message to the processor for its kind. All messages about one request reach one partition, whose order
 * settles any race between them.
 */
final class Arbiter extends ContextualProcessor<String, byte[], String, Object> {
    private static final Map<Class<?>, String> PROCESSORS = Map.of(
            HeldAnswer.class, SluiceTopology.REPAIR_BY_MODEL, RepairResult.class, SluiceTopology.REPAIR_BY_MODEL);

    private final Topics topics;

    Arbiter(Topics topics) {
        this.topics = topics;
    }

    @Override
    public void process(Record<String, byte[]> record) {
        // An envelope in an unknown format stops the client: a newer release wrote it, and skipping would lose it.
        Object message = StoredFormat.ENVELOPE
                .deserialize(topics.arbiter(), record.value())
                .getMessage();
        context().forward(record.withValue(message), PROCESSORS.get(message.getClass()));
    }
}
