package dev.sluice.topology.inspection;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.topology.outcome.DeadLetters;
import java.util.function.BiConsumer;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/** Runs one of the engine's stages. Dead letters pass by untouched. */
public final class Stage extends ContextualProcessor<byte[], Passage, byte[], Passage> {
    private final BiConsumer<Passage, Accepted> step;

    public Stage(BiConsumer<Passage, Accepted> step) {
        this.step = step;
    }

    @Override
    public void process(Record<byte[], Passage> record) {
        Passage passage = record.value();
        if (passage.admission() instanceof Accepted response) {
            try {
                step.accept(passage, response);
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                passage.abandon(DeadLetters.failure(e, response.requestId()));
            }
        }
        // Outside the try: what Kafka throws downstream is no fault of this record, and Streams must see it.
        context().forward(record);
    }
}
