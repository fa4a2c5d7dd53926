package dev.sluice.topology.metrics;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.events.MetricsRecord;
import dev.sluice.topology.quality.Figures;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** One window of one group. Its key is a JSON array that starts with the window's end, so keys sort by expiry. */
public record Slot(long start, long end, Group group) {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final DateTimeFormatter FIXED_WIDTH =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    public static Slot of(MetricsRecord record) {
        return new Slot(
                record.getWindowStart().toEpochMilli(),
                record.getWindowEnd().toEpochMilli(),
                new Group(
                        record.getModel(),
                        record.getPromptVersion(),
                        record.getSchemaName(),
                        record.getSchemaVersion()));
    }

    public static Slot at(long time, Duration window, Group group) {
        long start = time - time % window.toMillis();
        return new Slot(start, start + window.toMillis(), group);
    }

    public static Slot ofKey(String key) {
        List<String> parts = texts(key);
        return new Slot(
                Instant.parse(parts.get(1)).toEpochMilli(),
                Instant.parse(parts.get(0)).toEpochMilli(),
                new Group(parts.get(2), parts.get(3), parts.get(4), parts.get(5)));
    }

    /** Starts the key of every slot that ends at this time, and sorts after those of all that end earlier. */
    static String keyPrefix(long end) {
        return "[\"" + text(end);
    }

    public String key() {
        return json(List.of(
                text(end),
                text(start),
                group.model(),
                group.promptVersion(),
                group.schemaName(),
                group.schemaVersion()));
    }

    /** The slot's record, with at most so many names in each list. */
    public MetricsRecord record(Figures figures, int limit) {
        MetricsRecord record = new MetricsRecord();
        record.setWindowStart(Instant.ofEpochMilli(start));
        record.setWindowEnd(Instant.ofEpochMilli(end));
        record.setModel(group.model());
        record.setPromptVersion(group.promptVersion());
        record.setSchemaName(group.schemaName());
        record.setSchemaVersion(group.schemaVersion());
        return figures.fill(record, limit);
    }

    /** One line of ASCII. */
    private static String json(List<String> texts) {
        try {
            return JSON.writeValueAsString(texts);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> texts(String json) {
        try {
            return List.of(JSON.readValue(json, String[].class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(long time) {
        return FIXED_WIDTH.format(Instant.ofEpochMilli(time));
    }
}
