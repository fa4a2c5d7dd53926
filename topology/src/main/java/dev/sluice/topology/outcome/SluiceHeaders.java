package dev.sluice.topology.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The headers of a dead letter. Values are text in UTF-8. */
public final class SluiceHeaders {
    public static final String CAUSE = "sluice.cause";
    public static final String MESSAGE = "sluice.message";
    public static final String REQUEST_ID = "sluice.request_id";
    public static final String SOURCE_TOPIC = "sluice.source.topic";
    public static final String SOURCE_PARTITION = "sluice.source.partition";
    public static final String SOURCE_OFFSET = "sluice.source.offset";

    /** Present when the dead letter holds only part of the original. */
    public static final String SHORTENED = "sluice.shortened";

    static final List<String> ALL =
            List.of(CAUSE, MESSAGE, REQUEST_ID, SOURCE_TOPIC, SOURCE_PARTITION, SOURCE_OFFSET, SHORTENED);

    private SluiceHeaders() {}

    public static @Nullable String text(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }
}
