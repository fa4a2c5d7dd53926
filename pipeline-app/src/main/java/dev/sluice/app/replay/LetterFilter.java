package dev.sluice.app.replay;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.SettingType;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Dimensions;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.topology.SluiceHeaders;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The dead letters that the flags ask for. One that is no event has no contract, model or prompt version. */
final class LetterFilter {
    private final ReplayCommand options;
    private final long earliest;
    private final long latest;

    LetterFilter(ReplayCommand options, long now) {
        this.options = options;
        earliest = options.newerThan == null ? 0 : Math.max(0, now - age("--newer-than", options.newerThan));
        latest = options.olderThan == null ? Long.MAX_VALUE : now - age("--older-than", options.olderThan);
        List<String> causes = Arrays.stream(Cause.values()).map(Cause::code).toList();
        if (options.reason != null && !causes.contains(options.reason)) {
            throw CommandFailure.usage("the cause of a dead letter is one of " + String.join(", ", causes));
        }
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

    private static long age(String flag, String text) {
        try {
            return SettingType.milliseconds(text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw CommandFailure.usage(flag + " must be an age, such as 15m, 2h or 7d");
        }
    }
}
