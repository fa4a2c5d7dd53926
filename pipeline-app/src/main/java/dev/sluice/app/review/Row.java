package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.QueueItem;
import dev.sluice.topology.quality.Fault;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * The little that is needed to filter an item and put it in order.
 *
 * @param arrival in milliseconds since the epoch
 * @param message of the first error
 * @param pointers of all errors, both exact and with a star for each list index
 */
record Row(String reviewId, long arrival, String message, Facets facets, List<String> pointers) {
    private static final int FACETS_START = 3;
    private static final int POINTERS_START = 12;

    static Row of(QueueItem item) {
        List<ErrorEntry> errors = item.getReview().getErrors();
        return new Row(
                item.getReviewId(),
                item.getArrival().toEpochMilli(),
                errors.isEmpty() ? "" : JsonValues.excerpt(errors.get(0).getMessage()),
                Facets.of(item),
                errors.stream()
                        .flatMap(error -> Stream.of(error.getPointer(), Fault.anyIndex(error.getPointer())))
                        .map(JsonValues::excerpt)
                        .distinct()
                        .toList());
    }

    /** Sorts as the queue does, and serves as a cursor. */
    String position() {
        return positionAt(arrival) + reviewId;
    }

    static String positionAt(long millis) {
        return HexFormat.of().toHexDigits(Math.max(0, millis));
    }

    byte[] bytes() {
        List<String> fields = new ArrayList<>(List.of(reviewId, Long.toString(arrival), message));
        fields.addAll(facets.fields());
        fields.addAll(pointers);
        return pack(fields);
    }

    static Row from(byte[] bytes) {
        List<String> fields = unpack(bytes, 0);
        return new Row(
                fields.get(0),
                Long.parseLong(fields.get(1)),
                fields.get(2),
                Facets.from(fields.subList(FACETS_START, POINTERS_START)),
                fields.subList(POINTERS_START, fields.size()));
    }

    static byte[] pack(List<String> fields) {
        List<byte[]> encoded =
                fields.stream().map(field -> field.getBytes(UTF_8)).toList();
        ByteBuffer packed = ByteBuffer.allocate(
                encoded.stream().mapToInt(field -> Integer.BYTES + field.length).sum());
        encoded.forEach(field -> packed.putInt(field.length).put(field));
        return packed.array();
    }

    static List<String> unpack(byte[] bytes, int from) {
        List<String> fields = new ArrayList<>(POINTERS_START + 4);
        ByteBuffer packed = ByteBuffer.wrap(bytes);
        for (int at = from; at < bytes.length; at += Integer.BYTES + packed.getInt(at)) {
            fields.add(new String(bytes, at + Integer.BYTES, packed.getInt(at), UTF_8));
        }
        return fields;
    }
}
