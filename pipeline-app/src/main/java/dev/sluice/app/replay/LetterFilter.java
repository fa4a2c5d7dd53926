package dev.sluice.app.replay;

import dev.sluice.app.client.Ages;
import dev.sluice.app.client.Filters;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Dimensions;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.time.Instant;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The dead letters that the flags ask for. One that is no event has no contract, model or prompt version. */
final class LetterFilter {
    private final Filters options;
    private final long earliest;
    private final long latest;

    LetterFilter(Filters options, long now) {
        this.options = options;
        earliest =
                options.newerThan == null ? 0 : Math.max(0, now - Ages.milliseconds("--newer-than", options.newerThan));
        latest =
                options.olderThan == null ? Long.MAX_VALUE : now - Ages.milliseconds("--older-than", options.olderThan);
        options.requireReasonAmong(Cause.values());
    }

    Instant since() {
        return Instant.ofEpochMilli(earliest);
    }

    boolean matches(ConsumerRecord<byte[], byte[]> letter) {
        return letter.timestamp() >= earliest
                && letter.timestamp() <= latest
                && admits(options.reason, SluiceHeaders.text(letter.headers(), SluiceHeaders.CAUSE))
                && admits(options.requestId, SluiceHeaders.text(letter.headers(), SluiceHeaders.REQUEST_ID));
    }

    /** Of a letter that matches, with its value as plain JSON. */
    boolean matchesEvent(byte @Nullable [] value) {
        if (options.contract == null && options.model == null && options.promptVersion == null) {
            return true;
        }
        RawEvent event;
        try {
            event = PlainJson.read(value == null ? new byte[0] : value, RawEvent.class);
        } catch (MalformedJsonException e) {
            return false;
        }
        return isContract(event.getSchema$())
                && admits(options.model, Objects.requireNonNullElse(event.getModel(), Dimensions.UNKNOWN))
                && admits(
                        options.promptVersion,
                        Objects.requireNonNullElse(event.getPromptVersion(), Dimensions.UNKNOWN));
    }

    private boolean isContract(SchemaRef schema) {
        if (options.contract == null) {
            return true;
        }
        String[] parts = options.contract.split("[:/]", 2);
        return new ContractId(parts[0], parts.length > 1 ? parts[1] : schema.getVersion())
                .equals(new ContractId(schema.getName(), schema.getVersion()));
    }

    private static boolean admits(@Nullable String wanted, @Nullable String found) {
        return wanted == null || wanted.equals(found);
    }
}
