package dev.sluice.topology;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** One window of one group. Its key is a JSON array that starts with the window's end, so keys sort by expiry. */
record Slot(long start, long end, Group group) {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final DateTimeFormatter FIXED_WIDTH =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    static Slot at(long time, Duration window, Group group) {
        long start = time - time % window.toMillis();
        return new Slot(start, start + window.toMillis(), group);
    }

    static Slot ofKey(String key) {
        try {
            String[] parts = JSON.readValue(key, String[].class);
            return new Slot(
                    Instant.parse(parts[1]).toEpochMilli(),
                    Instant.parse(parts[0]).toEpochMilli(),
                    new Group(parts[2], parts[3], parts[4], parts[5]));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the key of every slot that ends at this time, and sorts after those of all that end earlier. */
    static String keyPrefix(long end) {
        return "[\"" + text(end);
    }

    String key() {
        try {
            return JSON.writeValueAsString(List.of(
                    text(end),
                    text(start),
                    group.model(),
                    group.promptVersion(),
                    group.schemaName(),
                    group.schemaVersion()));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(long time) {
        return FIXED_WIDTH.format(Instant.ofEpochMilli(time));
    }
}
