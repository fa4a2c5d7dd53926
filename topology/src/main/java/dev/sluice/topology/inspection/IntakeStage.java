package dev.sluice.topology.inspection;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.events.RawEvent;
import dev.sluice.topology.config.InputDecoder;
import dev.sluice.topology.config.InputDecoder.Decoded;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.intake.Parking;
import dev.sluice.topology.intake.Parking.Step;
import dev.sluice.topology.intake.Reception;
import dev.sluice.topology.outcome.Source;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Reads the event and finds its contract, for which a record may wait a little while others pass. */
@SuppressWarnings("NullAway.Init") // Set by init.
public final class IntakeStage extends ContextualProcessor<byte[], byte[], byte[], Passage> {
    private static final String CONTRACT_LINE = "contract";
    private static final long MAX_LINE_BYTES = 32L << 20;

    private final TopologyOptions options;
    private final LongConsumer timer;
    private Parking parking;
    private Reception reception;
    private long lineBytes;

    /** The contracts under which every record in the line is known to be unknown. */
    private @Nullable Contracts tried;

    public IntakeStage(TopologyOptions options, LongConsumer timer) {
        this.timer = timer;
        this.options = options;
    }

    @Override
    public void init(ProcessorContext<byte[], Passage> context) {
        super.init(context);
        parking = new Parking(context.getStateStore(Parking.STORE), options.maxRecordBytes());
        reception = new Reception(options, RawEvent.getClassSchema(), parking, this::admit);
        lineBytes = 0;
        tried = null;
        parking.walk(CONTRACT_LINE, (source, value, since) -> {
            lineBytes += weight(source, value);
            return lineBytes > MAX_LINE_BYTES ? Step.STOP : Step.STAY;
        });
        context.schedule(Reception.TICK, PunctuationType.WALL_CLOCK_TIME, now -> {
            release(now);
            reception.release();
        });
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long now = context().currentSystemTimeMs();
        if (parking.lines().contains(CONTRACT_LINE)
                && !options.contracts().get().equals(tried)) {
            // Those that waited go first.
            release(now);
        }
        long start = System.nanoTime();
        long time = record.timestamp();
        boolean credible =
                time <= now && time >= now - options.windows().lateness().toMillis();
        Source source = Source.of(record, context().recordMetadata().orElseThrow(), credible ? time : now);
        reception.take(source, record.value(), now);
        timer.accept(System.nanoTime() - start);
    }

    private void admit(Source source, byte @Nullable [] value, Decoded decoded) {
        long now = context().currentSystemTimeMs();
        Passage passage =
                Passage.admit(value, decoded, source, options.contracts().get());
        if (passage.lacksContract()
                && value != null
                && !options.contractGrace().isZero()
                && (lineBytes + weight(source, value) <= MAX_LINE_BYTES || contractsAreInDoubt(now))
                && parking.park(CONTRACT_LINE, source, value, now)) {
            lineBytes += weight(source, value);
        } else {
            forward(passage);
        }
    }

    /** Their source is down, so the missing one may well exist. */
    private boolean contractsAreInDoubt(long now) {
        return options.inputs().contractsKnownAt().getAsLong()
                < now - options.contractGrace().toMillis();
    }

    /** Lets go the records whose contract has come, and those whose time is up. */
    private void release(long now) {
        long end = System.nanoTime() + Reception.WORK_PER_TICK.toNanos();
        // Read first: the contracts are then at least as new.
        long knownAt = options.inputs().contractsKnownAt().getAsLong();
        Contracts contracts = options.contracts().get();
        boolean news = !contracts.equals(tried);
        tried = contracts;
        AtomicBoolean moved = new AtomicBoolean();
        parking.walk(CONTRACT_LINE, (source, value, since) -> {
            boolean due = since + options.contractGrace().toMillis() <= now && since <= knownAt;
            if (!news && !due) {
                return Step.STOP;
            }
            if (System.nanoTime() - end > 0 && moved.get()) {
                tried = null;
                return Step.STOP;
            }
            Decoded decoded = reception.decode(source, value, now);
            if (decoded instanceof InputDecoder.Pending pending) {
                // Its schema was known to the process that parked it.
                reception.await(pending, source, value, now);
            } else {
                Passage passage = Passage.admit(value, decoded, source, contracts);
                if (passage.lacksContract() && !due) {
                    return Step.STAY;
                }
                forward(passage);
            }
            lineBytes = Math.max(0, lineBytes - weight(source, value));
            moved.set(true);
            return Step.LEAVE;
        });
    }

    private void forward(Passage passage) {
        context().forward(new Record<byte[], Passage>(null, passage, context().currentSystemTimeMs()));
    }

    /** With the overhead, which also bounds the number of records. */
    private static long weight(Source source, byte[] value) {
        return Parking.OVERHEAD + value.length + Source.sizeBesideValue(source.key(), source.headers());
    }
}
