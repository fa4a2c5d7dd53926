package dev.sluice.topology;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.events.ValidatedEvent;
import org.jspecify.annotations.Nullable;

/** The only writer of the validated topics, whatever the route. */
final class Deliveries {
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost on every record.
    record Delivery(String topic, byte[] value) {}

    private final TopologyOptions options;
    private final String sink;

    Deliveries(TopologyOptions options, String sink) {
        this.options = options;
        this.sink = sink;
    }

    /** Null when the record is too large for its topic. */
    @Nullable
    Write of(Accepted response, ValidatedEvent record, Source source) {
        String topic = options.topics().validated(response.contract().id());
        byte[] value = options.encoder().encode(topic, record);
        if (value.length > source.room(options.maxRecordBytes())) {
            return null;
        }
        return context ->
                context.forward(source.outcome(new Delivery(topic, value), context.currentSystemTimeMs()), sink);
    }
}
