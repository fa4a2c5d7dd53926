package dev.sluice.topology;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.HeldAnswer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Packs a held answer for the arbiter and its stores, and unpacks it. */
final class HeldAnswers {
    private HeldAnswers() {}

    /** Its envelope, or null when the key and headers alone leave no room. */
    static byte @Nullable [] pack(Accepted response, ReviewEvent review, Source source, int maxBytes) {
        long room = maxBytes - Source.sizeBesideValue(null, List.of());
        RawEvent rest = rest(response.event());
        byte[] whole = envelope(response, rest, review, source);
        if (whole.length <= room) {
            return whole;
        }
        rest.setRequest(null);
        return Shortening.fit(review, source, room, cut -> envelope(response, rest, cut, source));
    }

    static ReviewEvent review(HeldAnswer held) {
        return PlainJson.read(Utils.toArray(held.getReview()), ReviewEvent.class);
    }

    /**
     * The response as it came, under its contract as that is now. An event that had a provider's body has its text
     * as {@code output} instead.
     *
     * @return null if the contract is gone, or the answer was cut to fit
     */
    static @Nullable Accepted reopen(HeldAnswer held, Contracts contracts) {
        ByteBuffer rest = held.getEvent();
        if (rest == null || !(new Intake(contracts).admit(Utils.toArray(rest)) instanceof Accepted empty)) {
            return null;
        }
        ReviewEvent review = review(held);
        empty.event().setOutput(review.getOutput());
        empty.event().setContext(review.getContext());
        Answer answer = new Answer(review.getOutput(), Finish.valueOf(held.getFinish()), review.getAlternatives());
        return new Accepted(empty.event(), empty.dimensions(), empty.contract(), answer);
    }

    private static RawEvent rest(RawEvent event) {
        RawEvent rest = new RawEvent();
        event.getSchema().getFields().forEach(field -> rest.put(field.pos(), event.get(field.pos())));
        rest.setOutput("");
        rest.setResponse(null);
        rest.setContext(null);
        return rest;
    }

    private static byte[] envelope(Accepted response, RawEvent rest, ReviewEvent review, Source source) {
        boolean intact = review.getOutput().equals(response.answer().text())
                && review.getAlternatives().equals(response.answer().alternatives())
                && Objects.equals(review.getContext(), response.event().getContext());
        HeldAnswer held = new HeldAnswer(
                source.toOrigin(),
                ByteBuffer.wrap(PlainJson.write(review)),
                response.answer().finish().name(),
                intact ? ByteBuffer.wrap(PlainJson.write(rest)) : null);
        return StoredFormat.ENVELOPE.serialize(new Envelope(held));
    }
}
