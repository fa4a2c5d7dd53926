package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.ChangeEntry;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RejectedEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One record of an output topic, for people and for programs. */
public final class Sighting {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());
    private static final int MAX_SUMMARY_CHARS = 240;

    private final Feed feed;
    private final ConsumerRecord<byte[], byte[]> record;
    private final OutputDecoder decoder;
    private byte @Nullable [] decoded;

    Sighting(Feed feed, ConsumerRecord<byte[], byte[]> record, OutputDecoder decoder) {
        this.feed = feed;
        this.record = record;
        this.decoder = decoder;
    }

    public ConsumerRecord<byte[], byte[]> record() {
        return record;
    }

    Instant time() {
        return Instant.ofEpochMilli(record.timestamp());
    }

    public Feed feed() {
        return feed;
    }

    public @Nullable String requestId() {
        try {
            return switch (feed) {
                case VALIDATED -> PlainJson.read(value(), ValidatedEvent.class).getRequestId();
                case REVIEW -> PlainJson.read(value(), ReviewEvent.class).getRequestId();
                case DEAD_LETTER -> header(SluiceHeaders.REQUEST_ID);
                case REJECTED -> PlainJson.read(value(), RejectedEvent.class).getRequestId();
                case METRICS, ALERTS -> null;
            };
        } catch (MalformedJsonException e) {
            return null;
        }
    }

    /** As {@code sluice check} gives it: the record plus {@code outcome}. */
    String json() {
        if (feed == Feed.DEAD_LETTER) {
            ObjectNode line = JsonNodeFactory.instance
                    .objectNode()
                    .put("outcome", "dead_letter")
                    .put("request_id", requestId())
                    .put("cause", header(SluiceHeaders.CAUSE))
                    .put("message", header(SluiceHeaders.MESSAGE))
                    .put("shortened", header(SluiceHeaders.SHORTENED))
                    .put("original", record.value() == null ? null : new String(record.value(), UTF_8));
            return line.toString();
        }
        String text = new String(value(), UTF_8);
        return !Follower.OUTCOMES.contains(feed) || !text.startsWith("{\"")
                ? text
                : "{\"outcome\":\"" + feed + "\"," + text.substring(1);
    }

    /** One line that is safe to show on a terminal. */
    public String summary() {
        String line = "%s  %-11s  %s".formatted(CLOCK.format(time()), feed, details());
        return Terminal.printable(
                line.length() > MAX_SUMMARY_CHARS ? line.substring(0, MAX_SUMMARY_CHARS) + "..." : line);
    }

    private String details() {
        try {
            return switch (feed) {
                case VALIDATED -> details(PlainJson.read(value(), ValidatedEvent.class));
                case REVIEW -> details(PlainJson.read(value(), ReviewEvent.class));
                case REJECTED -> details(PlainJson.read(value(), RejectedEvent.class));
                case ALERTS -> details(PlainJson.read(value(), AlertEvent.class));
                case METRICS -> details(PlainJson.read(value(), MetricsRecord.class));
                case DEAD_LETTER ->
                    "%-12s  %s: %s"
                            .formatted(
                                    Objects.requireNonNullElse(requestId(), "-"),
                                    header(SluiceHeaders.CAUSE),
                                    header(SluiceHeaders.MESSAGE));
            };
        } catch (MalformedJsonException | RegistryException e) {
            return unreadable(e);
        }
    }

    /** Why the record cannot be turned into JSON, if it cannot. */
    Optional<String> fault() {
        try {
            if (feed != Feed.DEAD_LETTER) {
                value();
            }
            return Optional.empty();
        } catch (MalformedJsonException e) {
            return Optional.of(unreadable(e));
        }
    }

    private byte[] value() {
        if (decoded == null) {
            decoded = decoder.json(record);
        }
        return decoded;
    }

    private String unreadable(RuntimeException cause) {
        return "cannot read offset " + record.offset() + " of " + record.topic() + ": " + cause.getMessage();
    }

    private static String details(ValidatedEvent event) {
        String changes =
                event.getChanges().stream().map(ChangeEntry::getKind).distinct().collect(Collectors.joining(", "));
        return columns(event.getRequestId(), event.getSchema$(), event.getModel(), event.getPromptVersion())
                + (event.getConvertedFrom() == null ? "" : "converted from " + event.getConvertedFrom() + ", ")
                + event.getRoute()
                + (changes.isEmpty() ? "" : ": " + changes);
    }

    private static String details(ReviewEvent event) {
        String firstError = event.getErrors().isEmpty()
                ? ""
                : ": " + event.getErrors().get(0).getMessage();
        return columns(event.getRequestId(), event.getSchema$(), event.getModel(), event.getPromptVersion())
                + event.getReason()
                + firstError;
    }

    private static String details(RejectedEvent event) {
        String comment = event.getDecision().getComment();
        return columns(event.getRequestId(), event.getSchema$(), event.getModel(), event.getPromptVersion())
                + event.getAction() + " by " + event.getDecision().getUser() + (comment == null ? "" : ": " + comment);
    }

    private static String details(AlertEvent alert) {
        return "%-12s  %s".formatted(alert.getStatus(), alert.getMessage());
    }

    private static String details(MetricsRecord counts) {
        String window = CLOCK.format(counts.getWindowStart());
        if (counts.getTotal() == 0) {
            return "%-12s  dead letters %d".formatted(window, counts.getDeadLetters());
        }
        return columns(
                        window,
                        new SchemaRef(counts.getSchemaName(), counts.getSchemaVersion()),
                        counts.getModel(),
                        counts.getPromptVersion())
                + "total %d, parsed %s, valid %s, repair tried %s, review %s"
                        .formatted(
                                counts.getTotal(),
                                percent(counts.getJsonParseRate()),
                                percent(counts.getSchemaValidRate()),
                                percent(counts.getAutoRepairRate()),
                                percent(counts.getManualReviewRate()));
    }

    private static String columns(String first, SchemaRef schema, String model, String promptVersion) {
        return "%-12s  %s:%s  %-16s  "
                .formatted(first, schema.getName(), schema.getVersion(), model + " " + promptVersion);
    }

    private static String percent(@Nullable Double rate) {
        return rate == null ? "-" : String.format(Locale.ROOT, "%.1f%%", rate * 100);
    }

    private @Nullable String header(String name) {
        return SluiceHeaders.text(record.headers(), name);
    }
}
