package dev.sluice.topology.outcome;

import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.stored.HeldAnswer;
import org.jspecify.annotations.Nullable;

/** The only writer of the review topic. It runs in the arbiter's sub-topology alone. */
public final class Reviews {
    private final TopologyOptions options;

    public Reviews(TopologyOptions options) {
        this.options = options;
    }

    /** Shortens the record where it must. Null when the key and headers alone leave no room. */
    public @Nullable Write of(HeldAnswer held, Source source) {
        byte[] value = fitted(held, source);
        if (value == null) {
            return null;
        }
        return context -> context.forward(source.outcome(value, context.currentSystemTimeMs()), Names.REVIEW_OUT);
    }

    private byte @Nullable [] fitted(HeldAnswer held, Source source) {
        String topic = options.topics().review();
        long room = source.room(options.maxRecordBytes());
        byte[] whole = options.encoder().recode(topic, HeldAnswers.reviewJson(held), ReviewEvent.class);
        return whole.length <= room
                ? whole
                : Shortening.fit(
                        HeldAnswers.review(held),
                        source,
                        room,
                        cut -> options.encoder().encode(topic, cut));
    }
}
