package dev.sluice.topology.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.event.Cause;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Builds dead letters that always fit their topic. */
public final class DeadLetters {

    /** How much is kept of each part of a record that does not fit whole. */
    private static final int KEPT_BYTES = 16 * 1024;

    private DeadLetters() {}

    /** The cause for a failure of our own. Its message is left out everywhere, since it may quote the payload. */
    public static DeadLetter failure(Throwable failure, @Nullable String requestId) {
        String kind = failure.getClass().getName();
        Failures.log("is dead-lettered", failure);
        return new DeadLetter(Cause.INTERNAL_ERROR, "Sluice failed on this record with " + kind, requestId);
    }

    /** Unless the value is the whole input, the letter says where that lies, and cannot be replayed. */
    static Record<byte[], byte[]> of(
            DeadLetter cause, Source source, byte @Nullable [] value, boolean whole, long now, int maxBytes) {
        Headers headers = withCause(source.headers(), cause, source);
        if (!whole) {
            markShortened(headers, source);
        }
        if (Source.sizeBesideValue(source.key(), headers) + (value == null ? 0 : value.length) <= maxBytes) {
            return new Record<>(source.keyBytes(), value, now, headers);
        }
        boolean keepsLabels = Source.sizeBesideValue(source.key(), source.headers()) <= KEPT_BYTES;
        headers = withCause(keepsLabels ? source.inheritedHeaders() : new RecordHeaders(), cause, source);
        markShortened(headers, source);
        byte[] start = value == null ? null : Arrays.copyOf(value, Math.min(value.length, KEPT_BYTES));
        return new Record<>(keepsLabels ? source.keyBytes() : null, start, now, headers);
    }

    /** The input that the letter holds, arriving at the letter's time. Null unless it holds all of it. */
    public static @Nullable Source sourceOf(ConsumerRecord<byte[], byte[]> letter) {
        Headers headers = new RecordHeaders(letter.headers().toArray());
        String topic = SluiceHeaders.text(headers, SluiceHeaders.SOURCE_TOPIC);
        String partition = SluiceHeaders.text(headers, SluiceHeaders.SOURCE_PARTITION);
        String offset = SluiceHeaders.text(headers, SluiceHeaders.SOURCE_OFFSET);
        if (letter.value() == null || topic == null || headers.lastHeader(SluiceHeaders.SHORTENED) != null) {
            return null;
        }
        SluiceHeaders.ALL.forEach(headers::remove);
        try {
            return new Source(
                    topic,
                    Integer.parseInt(partition),
                    Long.parseLong(offset),
                    letter.timestamp(),
                    Utils.wrapNullable(letter.key()),
                    headers);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static void markShortened(Headers headers, Source source) {
        add(headers, SluiceHeaders.SHORTENED, "the whole record is in " + source.place());
    }

    private static Headers withCause(Headers inherited, DeadLetter cause, Source source) {
        Headers headers = new RecordHeaders(inherited.toArray());
        // A dead letter that was sent in again still has its earlier cause.
        SluiceHeaders.ALL.forEach(headers::remove);
        add(headers, SluiceHeaders.CAUSE, cause.cause().code());
        add(headers, SluiceHeaders.MESSAGE, cause.message());
        if (cause.requestId() != null) {
            add(headers, SluiceHeaders.REQUEST_ID, cause.requestId());
        }
        add(headers, SluiceHeaders.SOURCE_TOPIC, source.topic());
        add(headers, SluiceHeaders.SOURCE_PARTITION, Integer.toString(source.partition()));
        add(headers, SluiceHeaders.SOURCE_OFFSET, Long.toString(source.offset()));
        return headers;
    }

    private static void add(Headers headers, String name, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        headers.add(name, Arrays.copyOf(bytes, Math.min(bytes.length, KEPT_BYTES)));
    }
}
