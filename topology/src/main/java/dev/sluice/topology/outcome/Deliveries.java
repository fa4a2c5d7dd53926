package dev.sluice.topology.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.versions.Conversions;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.metrics.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The only writer of the validated topics, whatever the route. */
public final class Deliveries {
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost on every record.
    public record Delivery(String topic, byte[] value) {}

    private final TopologyOptions options;
    private final Outlets outlets;
    private final Tally tally;

    public Deliveries(TopologyOptions options, Outlets outlets, Tally tally) {
        this.options = options;
        this.outlets = outlets;
        this.tally = tally;
    }

    /**
     * The record and its converted copies, which one transaction writes. Null when the record itself is too large for
     * its topic.
     *
     * @param payload that of the record
     */
    public @Nullable Write of(Accepted response, ValidatedEvent record, JsonNode payload, Source source) {
        List<Delivery> deliveries = new ArrayList<>(2);
        Instant arrival = Instant.ofEpochMilli(source.arrival());
        for (Conversions.Copy copy : Conversions.of(options.contracts().get(), response, record, payload, arrival)) {
            try {
                Delivery delivery = encode(copy.contract(), copy.record(), copy.payload(), source);
                if (delivery == null) {
                    Conversions.withdraw(record, copy, "the copy is too large for its topic");
                } else {
                    deliveries.add(delivery);
                }
            } catch (RuntimeException e) {
                Conversions.withdraw(record, copy, "the copy could not be encoded");
            }
        }
        Delivery original = encode(response.contract(), record, payload, source);
        if (original == null) {
            return null;
        }
        deliveries.add(0, original);
        Write sample = AuditSamples.of(response, record, source, options.maxRecordBytes(), outlets.arbiter());
        return context -> {
            deliveries.forEach(delivery ->
                    context.forward(source.outcome(delivery, context.currentSystemTimeMs()), outlets.validated()));
            if (sample != null) {
                sample.send(context);
            }
            tally.conversions(source.arrival(), Group.of(response), record.getConversions());
        };
    }

    private @Nullable Delivery encode(Contract contract, ValidatedEvent record, JsonNode payload, Source source) {
        String topic = options.topics().validated(contract.id());
        byte[] value = options.encoder().encode(topic, contract, record, payload);
        return value.length > source.room(options.maxRecordBytes()) ? null : new Delivery(topic, value);
    }
}
