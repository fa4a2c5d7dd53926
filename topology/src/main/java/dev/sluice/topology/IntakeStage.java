package dev.sluice.topology;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/** Reads the event and finds its contract. */
final class IntakeStage extends ContextualProcessor<byte[], byte[], byte[], Passage> {
    private final Supplier<Contracts> contracts;

    IntakeStage(Supplier<Contracts> contracts) {
        this.contracts = contracts;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        Admission admission;
        try {
            admission = new Intake(contracts.get()).admit(record.value());
        } catch (RuntimeException | StackOverflowError e) {
            admission = DeadLetters.failure(e, null);
        }
        context().forward(record.withValue(new Passage(record.value(), admission)));
    }
}
