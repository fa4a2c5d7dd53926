package dev.sluice.topology;

import dev.sluice.engine.contract.Contracts;
import java.time.Duration;
import java.util.function.LongConsumer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Reads the event and finds its contract, for which a record may wait a little while others pass. */
final class IntakeStage extends ContextualProcessor<byte[], byte[], byte[], Passage> {
    private static final Duration RELEASE_INTERVAL = Duration.ofMillis(250);

    private final TopologyOptions options;
    private final LongConsumer timer;

    @SuppressWarnings("NullAway.Init") // Set by init.
    private Parking parking;

    IntakeStage(TopologyOptions options, LongConsumer timer) {
        this.timer = timer;
        this.options = options;
    }

    @Override
    public void init(ProcessorContext<byte[], Passage> context) {
        super.init(context);
        parking = new Parking(context.getStateStore(Parking.STORE), options);
        context.schedule(
                RELEASE_INTERVAL,
                PunctuationType.WALL_CLOCK_TIME,
                now -> release(options.contracts().get(), now));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long now = context().currentSystemTimeMs();
        Contracts contracts = options.contracts().get();
        if (parking.hasNewsIn(contracts)) {
            // Those that waited go first.
            release(contracts, now);
        }
        long start = System.nanoTime();
        Passage passage = Passage.admit(record.value(), sourceOf(record, now), contracts);
        if (!passage.lacksContract() || !parking.park(passage.source(), record.value(), now)) {
            context().forward(record.withValue(passage));
        }
        timer.accept(System.nanoTime() - start);
    }

    private void release(Contracts contracts, long now) {
        for (Passage passage : parking.release(contracts, now)) {
            context().forward(passage.source().outcome(passage, now));
        }
    }

    private Source sourceOf(Record<byte[], byte[]> record, long now) {
        RecordMetadata place = context().recordMetadata().orElseThrow();
        long time = record.timestamp();
        boolean credible =
                time <= now && time >= now - options.windows().lateness().toMillis();
        return new Source(
                place.topic(),
                place.partition(),
                place.offset(),
                credible ? time : now,
                Utils.wrapNullable(record.key()),
                record.headers());
    }
}
