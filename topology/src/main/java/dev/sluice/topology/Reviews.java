package dev.sluice.topology;

import dev.sluice.events.ReviewEvent;
import org.jspecify.annotations.Nullable;

/** The only writer of the review topic. It runs in the arbiter's sub-topology alone. */
final class Reviews {
    private final TopologyOptions options;

    Reviews(TopologyOptions options) {
        this.options = options;
    }

    /** Shortens the record where it must. Null when the key and headers alone leave no room. */
    @Nullable
    Write of(ReviewEvent review, Source source) {
        byte[] value = Shortening.fit(
                review,
                source,
                source.room(options.maxRecordBytes()),
                cut -> options.encoder().encode(options.topics().review(), cut));
        if (value == null) {
            return null;
        }
        return context ->
                context.forward(source.outcome(value, context.currentSystemTimeMs()), SluiceTopology.REVIEW_OUT);
    }
}
