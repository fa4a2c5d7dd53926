package dev.sluice.benchmarks.plain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.topology.config.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.WindowStore;

/** The topology that a tutorial leads to: a mapValues for each stage, and every outcome repartitioned to be counted. */
final class Textbook {
    private static final Serde<JsonNode> TREES =
            Serdes.serdeFrom((topic, tree) -> write(tree), (topic, bytes) -> read(bytes));

    private record Cleaned(JsonNode event, String text) {}

    private record Parsed(JsonNode event, JsonNode payload) {}

    private record Checked(JsonNode event, JsonNode payload, List<String> errors) {}

    private Textbook() {}

    static void addTo(StreamsBuilder builder, Topics topics, PlainValidation validation) {
        KStream<byte[], Checked> outcomes = builder.stream(topics.raw(), Consumed.with(Serdes.ByteArray(), TREES))
                .mapValues(event -> new Cleaned(
                        event, PlainValidation.unfence(event.path("output").asText())))
                .mapValues(cleaned -> new Parsed(cleaned.event(), PlainValidation.parse(cleaned.text())))
                .mapValues(parsed -> new Checked(
                        parsed.event(), parsed.payload(), validation.errors(name(parsed.event()), parsed.payload())));
        outcomes.mapValues(Textbook::outcome)
                .to(
                        (key, outcome, context) -> outcome.has("payload")
                                ? topics.validatedPrefix() + name(outcome) + ".v1"
                                : topics.review(),
                        Produced.with(Serdes.ByteArray(), TREES));
        outcomes.map((key, checked) ->
                        KeyValue.pair(group(checked.event()), checked.errors().isEmpty()))
                .groupByKey(Grouped.with("outcomes", Serdes.String(), Serdes.Boolean()))
                .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofMinutes(1), Duration.ofHours(1)))
                .aggregate(
                        () -> counts(0, 0),
                        (group, valid, counts) -> counts(
                                counts.path("total").asLong() + 1,
                                counts.path("validated").asLong() + (valid ? 1 : 0)),
                        Materialized.<String, JsonNode, WindowStore<Bytes, byte[]>>as("counts")
                                .withKeySerde(Serdes.String())
                                .withValueSerde(TREES))
                .toStream((window, counts) -> window.toString())
                .to(topics.metrics(), Produced.with(Serdes.String(), TREES));
    }

    private static JsonNode outcome(Checked checked) {
        ObjectNode outcome = checked.event().deepCopy();
        if (checked.errors().isEmpty()) {
            outcome.remove("output");
            outcome.set("payload", checked.payload());
        } else {
            checked.errors().forEach(outcome.putArray("errors")::add);
        }
        return outcome;
    }

    private static String name(JsonNode event) {
        return event.path("schema").path("name").asText();
    }

    private static String group(JsonNode event) {
        return event.path("model").asText() + "|" + event.path("prompt_version").asText() + "|" + name(event);
    }

    private static JsonNode counts(long total, long validated) {
        return PlainValidation.JSON.createObjectNode().put("total", total).put("validated", validated);
    }

    private static byte[] write(JsonNode tree) {
        try {
            return PlainValidation.JSON.writeValueAsBytes(tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode read(byte[] bytes) {
        try {
            return PlainValidation.JSON.readTree(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
