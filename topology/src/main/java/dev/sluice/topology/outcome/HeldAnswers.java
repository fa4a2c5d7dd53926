package dev.sluice.topology.outcome;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.HeldAnswer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Packs a held answer for the arbiter and its stores, and unpacks it. */
public final class HeldAnswers {
    /** An eighth of the least that a topic may be set to take. */
    private static final int SMALL = 65_536;

    /** A review's long fields come last, from this one on. */
    public static final String FIRST_TEXT = "output";

    /** What an answer must leave free in its item for a full trail, a claim and a decision, with every character escaped. */
    public static final int ROOM_FOR_STATE = 96 * 1024;

    private HeldAnswers() {}

    public static HeldAnswer of(Accepted response, ReviewEvent review, Source source) {
        return new HeldAnswer(
                review.getReviewId(),
                source.toOrigin(),
                json(review),
                review.getBestReading() != null,
                response.answer().finish().name(),
                json(rest(response.event())),
                false,
                false);
    }

    /** Its envelope, or null when the key and headers alone leave no room. */
    public static byte @Nullable [] pack(Accepted response, ReviewEvent review, Source source, int maxBytes) {
        long room = maxBytes - Source.sizeBesideValue(null, List.of());
        HeldAnswer held = of(response, review, source);
        byte[] whole = envelope(held);
        if (whole.length <= room) {
            return whole;
        }
        HeldAnswer cut = fit(held, room);
        return cut == null ? null : envelope(cut);
    }

    /** The same, or a shortened copy. Null when the key and headers alone leave no room. */
    public static @Nullable HeldAnswer fit(HeldAnswer held, long room) {
        if (isSmall(held) || envelope(held).length <= room) {
            return held;
        }
        ReviewEvent whole = review(held);
        RawEvent rest = rest(held);
        if (rest != null) {
            rest.setRequest(null);
        }
        Function<ReviewEvent, HeldAnswer> packing = cut -> {
            boolean sameContext = Objects.equals(cut.getContext(), whole.getContext());
            boolean intact = sameContext
                    && cut.getOutput().equals(whole.getOutput())
                    && cut.getAlternatives().equals(whole.getAlternatives());
            HeldAnswer copy = with(held, cut);
            copy.setEvent(intact && rest != null ? json(rest) : null);
            copy.setContextLost(held.getContextLost() || !sameContext);
            return copy;
        };
        ReviewEvent review = review(held);
        byte[] fitting =
                Shortening.fit(review, Source.of(held.getOrigin()), room, packing.andThen(HeldAnswers::envelope));
        return fitting == null ? null : packing.apply(review);
    }

    /** Whether it fits every topic by far, so that nothing of it is ever cut and it need not be measured. */
    private static boolean isSmall(HeldAnswer held) {
        Source source = Source.of(held.getOrigin());
        ByteBuffer event = held.getEvent();
        return Source.sizeBesideValue(source.key(), source.headers())
                        + held.getReview().remaining()
                        + (event == null ? 0 : event.remaining())
                < SMALL;
    }

    /** A copy with another review of the same answer. */
    public static HeldAnswer with(HeldAnswer held, ReviewEvent review) {
        return new HeldAnswer(
                held.getReviewId(),
                held.getOrigin(),
                json(review),
                review.getBestReading() != null,
                held.getFinish(),
                held.getEvent(),
                held.getContextLost(),
                held.getReplayed());
    }

    public static ReviewEvent review(HeldAnswer held) {
        return PlainJson.read(reviewJson(held), ReviewEvent.class);
    }

    /** What it takes to count the review: its fields before {@link #FIRST_TEXT}. */
    public static ReviewEvent outline(HeldAnswer held) {
        return PlainJson.readHead(reviewJson(held), ReviewEvent.class, FIRST_TEXT);
    }

    public static byte[] reviewJson(HeldAnswer held) {
        return Utils.toArray(held.getReview());
    }

    /** The original messages, if the input had them and they fitted. */
    public static @Nullable String request(HeldAnswer held) {
        RawEvent rest = rest(held);
        return rest == null ? null : rest.getRequest();
    }

    /**
     * The response as it came, under its contract as that is now. An event that had a provider's body has its text
     * as {@code output} instead.
     *
     * @return null if the contract is gone, or the answer was cut to fit
     */
    public static @Nullable Accepted reopen(HeldAnswer held, Contracts contracts) {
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

    private static @Nullable RawEvent rest(HeldAnswer held) {
        ByteBuffer rest = held.getEvent();
        return rest == null ? null : PlainJson.read(Utils.toArray(rest), RawEvent.class);
    }

    private static ByteBuffer json(SpecificRecordBase record) {
        return ByteBuffer.wrap(PlainJson.write(record));
    }

    private static byte[] envelope(HeldAnswer held) {
        return StoredFormat.ENVELOPE.serialize(new Envelope(held));
    }
}
