package dev.sluice.topology.intake;

import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Cause;
import dev.sluice.topology.config.InputDecoder.Decoded;
import dev.sluice.topology.config.InputDecoder.Json;
import dev.sluice.topology.config.InputDecoder.Pending;
import dev.sluice.topology.config.InputDecoder.Refused;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.intake.Parking.Step;
import dev.sluice.topology.outcome.DeadLetters;
import dev.sluice.topology.outcome.FirstOutcomes;
import dev.sluice.topology.outcome.Source;
import java.time.Duration;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one task's input. A record whose schema is being looked up is parked for as long as that takes, and records
 * of one schema keep their order.
 */
public final class Reception {
    public static final Duration TICK = Duration.ofMillis(250);

    /** However long a line is, its release leaves time for other records and stays far inside a transaction's limit. */
    public static final Duration WORK_PER_TICK = Duration.ofMillis(100);

    private static final Duration WORK_PER_RECORD = Duration.ofMillis(5);
    private static final String SCHEMA = "schema ";

    /** Bytes that are no wire format at all can name any number of schemas, which then share a line. */
    private static final String SHARED_LINE = SCHEMA + "of many";

    private static final int MAX_LINES = 64;

    /** How many look-ups the shared line asks for at a time. */
    private static final int LOOK_AHEAD = 32;

    public interface Receiver {
        /** What is decoded is never {@link Pending}. */
        void receive(Source source, byte @Nullable [] original, Decoded decoded);
    }

    private final TopologyOptions options;
    private final Schema event;
    private final Parking parking;
    private final Receiver receiver;

    public Reception(TopologyOptions options, Schema event, Parking parking, Receiver receiver) {
        this.options = options;
        this.event = event;
        this.parking = parking;
        this.receiver = receiver;
    }

    /** Hands the record to the receiver, now or later. */
    public void take(Source source, byte @Nullable [] value, long now) {
        if (value == null) {
            receiver.receive(source, null, new Json(null, null));
            return;
        }
        Decoded decoded = decode(source, value, now);
        if (decoded instanceof Pending pending) {
            await(pending, source, value, now);
            return;
        }
        if (decoded instanceof Json json
                && json.schema() != null
                && !parking.lines().isEmpty()) {
            String line = SCHEMA + json.schema();
            release(line, System.nanoTime() + WORK_PER_RECORD.toNanos());
            if (parking.lines().contains(line) && parking.park(line, source, value, now)) {
                return;
            }
        }
        receiver.receive(source, value, decoded);
    }

    public void await(Pending pending, Source source, byte[] value, long now) {
        String own = SCHEMA + pending.schema();
        boolean hasOwn = parking.lines().size() < MAX_LINES || parking.lines().contains(own);
        if (!parking.park(hasOwn ? own : SHARED_LINE, source, value, now)) {
            receiver.receive(
                    source, value, new Refused(Cause.TOO_LARGE, FirstOutcomes.overLimit(options.maxRecordBytes())));
        }
    }

    /** To be called every {@link #TICK}. */
    public void release() {
        long end = System.nanoTime() + WORK_PER_TICK.toNanos();
        for (String line : List.copyOf(parking.lines())) {
            if (line.startsWith(SCHEMA)) {
                release(line, end);
            }
        }
    }

    public Decoded decode(Source source, byte[] value, long since) {
        try {
            return options.inputs().decoder().decode(value, source.headers(), event, since);
        } catch (RuntimeException | StackOverflowError e) {
            DeadLetter failure = DeadLetters.failure(e, null);
            return new Refused(failure.cause(), failure.message());
        }
    }

    /** The head of a line is tried even past the end, so that no line starves another. */
    private void release(String line, long end) {
        parking.walk(line, new Parking.Visitor() {
            private int mayStay = line.equals(SHARED_LINE) ? LOOK_AHEAD : 0;
            private boolean begun;

            @Override
            public Step visit(Source source, byte[] value, long since) {
                if (begun && System.nanoTime() - end > 0) {
                    return Step.STOP;
                }
                begun = true;
                Decoded decoded = decode(source, value, since);
                if (decoded instanceof Pending) {
                    return mayStay-- > 0 ? Step.STAY : Step.STOP;
                }
                receiver.receive(source, value, decoded);
                return Step.LEAVE;
            }
        });
    }
}
