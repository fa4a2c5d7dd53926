package dev.sluice.topology.outcome;

import dev.sluice.events.ErrorEntry;
import dev.sluice.events.RepairEntry;
import dev.sluice.events.ReviewEvent;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a review record down until it fits, and says so among its errors. */
public final class Shortening {
    public static final String CODE = "shortened";

    private static final int KEPT_CHARS = 8 * 1024;
    private static final int KEPT_ERRORS = 20;
    private static final int KEPT_ERROR_CHARS = 300;

    /** What gives way, in order: first the failed repair, then what can be worked out again from the output. */
    private static final List<Consumer<ReviewEvent>> CUTS = List.of(
            review -> {
                RepairEntry repair = review.getRepair();
                if (repair != null) {
                    String reply = repair.getReply();
                    repair.setReply(reply == null ? null : clip(reply, KEPT_CHARS));
                    repair.setErrors(few(repair.getErrors()));
                }
            },
            review -> {
                review.setBestReading(null);
                review.setChanges(List.of());
                review.setErrors(few(review.getErrors()));
            },
            review -> {
                review.setOutput(clip(review.getOutput(), KEPT_CHARS));
                review.setAlternatives(List.of());
            },
            review -> {
                review.setContext(null);
                review.setFinishReason(null);
            });

    private Shortening() {}

    /** The bytes that the writer makes of the review, which is cut in place. Null when no cut is enough. */
    static byte @Nullable [] fit(ReviewEvent review, Source source, long room, Function<ReviewEvent, byte[]> writer) {
        byte[] bytes = writer.apply(review);
        for (int cut = 0; bytes.length > room && cut < CUTS.size(); cut++) {
            note(review, source);
            CUTS.get(cut).accept(review);
            bytes = writer.apply(review);
        }
        return bytes.length > room ? null : bytes;
    }

    private static void note(ReviewEvent review, Source source) {
        ErrorEntry note = new ErrorEntry(
                CODE, "", "this record was shortened to fit its topic; the whole event is in " + source.place());
        Stream<ErrorEntry> others =
                review.getErrors().stream().filter(error -> !error.getCode().equals(CODE));
        review.setErrors(Stream.concat(Stream.of(note), others).toList());
    }

    public static List<ErrorEntry> few(List<ErrorEntry> errors) {
        return errors.stream()
                .limit(KEPT_ERRORS)
                .map(error -> new ErrorEntry(
                        error.getCode(),
                        clip(error.getPointer(), KEPT_ERROR_CHARS),
                        clip(error.getMessage(), KEPT_ERROR_CHARS)))
                .toList();
    }

    public static String clip(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }
}
