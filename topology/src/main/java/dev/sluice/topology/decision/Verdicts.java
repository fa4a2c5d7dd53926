package dev.sluice.topology.decision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.events.PlainJson;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.queue.QueueRecords;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.store.Timetable;
import dev.sluice.topology.stored.GivenVerdict;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Writes verdicts, and remembers those that must be given again. */
public final class Verdicts {
    private final Timetable<GivenVerdict> given = new Timetable<>(Names.GIVEN_VERDICTS, StoredFormat.GIVEN_VERDICT);

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private ProcessorContext<Object, Object> context;

    public void init(ProcessorContext<Object, Object> context) {
        this.context = context;
        given.init(context, (key, verdict) -> given.delete(key));
    }

    static Record<byte[], byte[]> record(VerdictEvent verdict, long now) {
        return new Record<>(verdict.getDecisionId().getBytes(UTF_8), PlainJson.write(verdict), now);
    }

    public void give(VerdictEvent verdict) {
        context.forward(record(verdict, context.currentSystemTimeMs()), Names.VERDICTS_OUT);
    }

    public void remember(String key, String asked, VerdictEvent verdict, Duration time) {
        given.put(
                key,
                new GivenVerdict(asked, ByteBuffer.wrap(PlainJson.write(verdict))),
                context.currentSystemTimeMs() + time.toMillis());
    }

    /**
     * If a verdict is remembered under the key, gives it again when the same was asked, and otherwise the conflict.
     *
     * @return whether a verdict was given
     */
    public boolean repeat(String key, String asked, VerdictEvent conflict) {
        GivenVerdict earlier = given.get(key);
        if (earlier == null) {
            return false;
        }
        give(earlier.getAsked().equals(asked) ? QueueRecords.verdict(Utils.toArray(earlier.getVerdict())) : conflict);
        return true;
    }
}
