package dev.sluice.topology;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.HeldAnswer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs a held answer for the arbiter. The review record is smaller than its envelope, so it fits if this does. */
final class Envelopes {
    private static final int KEPT_CHARS = 8 * 1024;
    private static final int KEPT_ERRORS = 20;
    private static final int KEPT_ERROR_CHARS = 300;

    /** What gives way, in order: first what can be worked out again from the output. */
    private static final List<Consumer<ReviewEvent>> CUTS = List.of(
            review -> {
                review.setBestReading(null);
                review.setChanges(List.of());
                review.setErrors(review.getErrors().stream()
                        .limit(KEPT_ERRORS)
                        .map(error -> new ErrorEntry(
                                error.getCode(),
                                clip(error.getPointer(), KEPT_ERROR_CHARS),
                                clip(error.getMessage(), KEPT_ERROR_CHARS)))
                        .toList());
            },
            review -> {
                review.setOutput(clip(review.getOutput(), KEPT_CHARS));
                review.setAlternatives(List.of());
            },
            review -> {
                review.setContext(null);
                review.setFinishReason(null);
            });

    private Envelopes() {}

    /** Null when the key and headers alone leave no room. */
    static byte @Nullable [] pack(Accepted response, ReviewEvent review, Source source, int maxBytes) {
        long room = maxBytes - Source.sizeBesideValue(null, List.of());
        HeldAnswer held = new HeldAnswer(
                json(review),
                response.answer().finish().name(),
                response.event().getRequest(),
                false);
        byte[] packed = serialize(source, held);
        for (int cut = 0; packed.length > room && cut < CUTS.size(); cut++) {
            if (cut == 0) {
                ErrorEntry note = new ErrorEntry(
                        "shortened",
                        "",
                        "this record was shortened to fit its topic; the whole event is in " + source.place());
                review.setErrors(Stream.concat(Stream.of(note), review.getErrors().stream())
                        .toList());
            }
            CUTS.get(cut).accept(review);
            packed = serialize(source, new HeldAnswer(json(review), held.getFinish(), null, true));
        }
        return packed.length > room ? null : packed;
    }

    private static ByteBuffer json(ReviewEvent review) {
        return ByteBuffer.wrap(PlainJson.write(review));
    }

    private static byte[] serialize(Source source, HeldAnswer held) {
        return StoredFormat.ENVELOPE.serialize(source.topic(), new Envelope(source.toOrigin(), held));
    }

    private static String clip(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }
}
