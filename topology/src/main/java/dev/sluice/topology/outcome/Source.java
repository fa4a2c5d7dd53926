package dev.sluice.topology.outcome;

import dev.sluice.topology.stored.Origin;
import dev.sluice.topology.stored.OriginHeader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Where an input record lies and when it came, with the key and headers that its outcome inherits. */
public record Source(
        String topic,
        int partition,
        long offset,
        long arrival,
        @Nullable ByteBuffer key,
        Headers headers) {
    /** Names the schema of the input's value, so a reader would misread any other value that carried it. */
    static final String SCHEMA_ID_HEADER = "__value_schema_id";

    /** More than Kafka adds around a record and its batch. */
    private static final int RECORD_OVERHEAD = 512;

    private static final int HEADER_OVERHEAD = 10;

    public static Source of(Origin origin) {
        Headers headers = new RecordHeaders();
        origin.getHeaders().forEach(header -> headers.add(header.getName(), Utils.toNullableArray(header.getValue())));
        return new Source(
                origin.getTopic(),
                origin.getPartition(),
                origin.getOffset(),
                origin.getArrival(),
                origin.getKey(),
                headers);
    }

    public static Source of(Record<byte[], byte[]> record, RecordMetadata place, long arrival) {
        return new Source(
                place.topic(),
                place.partition(),
                place.offset(),
                arrival,
                Utils.wrapNullable(record.key()),
                record.headers());
    }

    public Origin toOrigin() {
        List<OriginHeader> stored = Arrays.stream(headers.toArray())
                .map(header -> new OriginHeader(header.key(), Utils.wrapNullable(header.value())))
                .toList();
        return new Origin(topic, partition, offset, arrival, key, stored);
    }

    byte @Nullable [] keyBytes() {
        return Utils.toNullableArray(key);
    }

    /** The headers for a record with a new value. */
    Headers inheritedHeaders() {
        return new RecordHeaders(headers.toArray()).remove(SCHEMA_ID_HEADER);
    }

    /** A record for this input's outcome. */
    public <V> Record<byte[], V> outcome(V value, long now) {
        return new Record<>(keyBytes(), value, now, inheritedHeaders());
    }

    /** The bytes that the key and headers leave for an outcome's value. */
    public long room(int maxRecordBytes) {
        return maxRecordBytes - sizeBesideValue(key, headers);
    }

    public String place() {
        return topic + ", partition " + partition + ", offset " + offset;
    }

    /** An upper bound on what a record with this key and these headers takes, beside its value. */
    public static long sizeBesideValue(@Nullable ByteBuffer key, Iterable<Header> headers) {
        long size = RECORD_OVERHEAD + (key == null ? 0L : key.remaining());
        for (Header header : headers) {
            size += HEADER_OVERHEAD
                    + Utils.utf8Length(header.key())
                    + (header.value() == null ? 0L : header.value().length);
        }
        return size;
    }
}
