package dev.sluice.engine.avro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.Fixtures;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.read.Reader;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class PayloadPropertyTest {
    private static final long SEED = 8_128;
    private static final List<String> KEYS = List.of("a", "b", "a-b", "a_b", "", "名", "0", "\\ud800", "remainder");
    private static final List<String> SCALARS = List.of(("null true 0 -0 1 1.0 1e2 0.10 0.1 -2.5e-9 1e400 1e-400"
                    + " 9223372036854775808 1234567890123456789012345 0.30000000000000001"
                    + " \"\" \"a\" \"b\" \"a-b\" \"null\" \"😀\" \"\\udfff\"")
            .split(" "));
    private static final List<String> LEAVES = List.of(
            "true",
            "{\"type\": \"integer\"}",
            "{\"type\": \"number\"}",
            "{\"type\": [\"number\", \"null\"]}",
            "{\"type\": \"string\"}",
            "{\"type\": \"boolean\"}",
            "{\"enum\": [\"a\", \"b\", null]}",
            "{\"enum\": [\"a-b\", 1]}",
            "{\"type\": \"array\", \"items\": {\"$ref\": \"#\"}}",
            "{\"type\": \"object\", \"properties\": {\"a\": {\"$ref\": \"#\"}}}");

    private final Random random = new Random(SEED);

    @Test
    void everyAcceptedDocumentComesBackAsWritten() throws IOException {
        List<String> documents = Stream.generate(() -> document(3)).limit(400).toList();
        List<JsonNode> trees = documents.stream()
                .map(text -> Reader.readWhole(text, false).value())
                .toList();
        int whollyTyped = 0;
        int withRemainder = 0;
        for (int i = 0; i < 250; i++) {
            // A contract cannot declare a key with half a surrogate pair.
            String schema = schema(3).replace("\\ud800", "c");
            Contract contract = Fixtures.contract(schema);
            assertThat(EventSchemas.validated(Fixtures.contract(schema)).toString())
                    .isEqualTo(EventSchemas.validated(contract).toString());
            Trip trip = new Trip(contract);
            for (int j = 0; j < documents.size(); j++) {
                if (contract.accepts(trees.get(j))) {
                    GenericRecord event = trip.take(documents.get(j));
                    withRemainder += event.get("remainder") == null ? 0 : 1;
                    whollyTyped +=
                            event.get("remainder") == null && event.get("payload") instanceof GenericRecord ? 1 : 0;
                }
            }
        }
        assertThat(withRemainder).isGreaterThan(1_000);
        assertThat(whollyTyped).isGreaterThan(300);
    }

    @Test
    void everyDoubleIsAColumnInItsShortestSpelling() throws IOException {
        Trip trip = new Trip(Fixtures.contract("{\"type\": \"number\"}"));
        for (double value : random.longs(2_000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray()) {
            GenericRecord event = trip.take(Doubles.text(value));
            assertThat(event.get("payload")).isEqualTo(value);
            assertThat(event.get("remainder")).isNull();
        }
    }

    private String schema(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(8)) {
            case 0, 1 -> pick(LEAVES);
            case 2 -> "{\"type\": \"array\", \"items\": %s}".formatted(schema(depth - 1));
            case 3 -> "{\"type\": \"object\", \"additionalProperties\": %s}".formatted(schema(depth - 1));
            case 4 ->
                "{\"%s\": [%s, %s]}"
                        .formatted(
                                pick(List.of("anyOf", "oneOf", "allOf", "prefixItems")),
                                schema(depth - 1),
                                schema(depth - 1));
            default ->
                "{\"type\": \"object\", \"required\": [%s], \"properties\": %s}"
                        .formatted(random.nextBoolean() ? "" : "\"a\"", object(() -> schema(depth - 1)));
        };
    }

    private String document(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick(SCALARS);
            case 1 ->
                Stream.generate(() -> document(depth - 1))
                        .limit(random.nextInt(3))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> object(() -> document(random.nextInt(depth)));
        };
    }

    private String object(Supplier<String> member) {
        return KEYS.stream()
                .filter(key -> random.nextInt(key.equals("a") ? 2 : 6) == 0)
                .map(key -> "\"" + key + "\": " + member.get())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
