package dev.sluice.engine.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.Fixtures;
import dev.sluice.engine.read.Reader;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ReviewEvent;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedPayloadTest {
    private static String withField(String schema) {
        return "{\"type\": \"object\", \"properties\": {\"f\": " + schema + "}}";
    }

    private static Schema schemaOf(String contract) {
        return EventSchemas.validated(Fixtures.contract(contract.replace('\'', '"')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "integer"} | 7 | long | 7 |
            {"type": "integer"} | 1.0 | long | 1 | 1.0
            {"type": "integer"} | 9223372036854775807 | long | 9223372036854775807 |
            {"type": "integer"} | 1234567890123456789012345 | long | | 1234567890123456789012345
            {"type": "number"} | 0.1 | double | 0.1 |
            {"type": "number"} | 5 | double | 5.0 |
            {"type": "number"} | 0.00002 | double | 2.0E-5 |
            {"type": "number"} | 0.10 | double | 0.1 | 0.10
            {"type": "number"} | 9007199254740993 | double | | 9007199254740993
            {"type": "number"} | 0.12345678901234567890 | double | | 0.12345678901234567890
            {"type": "number"} | 1e999 | double | | 1e999
            {"type": "string"} | "é😀" | string | é😀 |
            {"type": "string"} | "\\ud800" | string | | "\\uD800"
            {"type": ["string", "null"]} | null | string | | null
            {"enum": ["low", "high"]} | "high" | enum | high |
            {"enum": ["to do", "done"]} | "to do" | string | to do |
            {"type": ["string", "number"]} | "1" | string | "1" |
            {"type": "object"} | {"a": 1.50} | string | {"a":1.50} |
            {"type": "array", "items": {"type": "integer"}} | [1, 2.0] | array | [1, 2] | {"1":2.0}
            {"type": "array", "items": {"type": "integer"}} | [1, 1e30] | array | | [1,1e30]
            {"type": "array", "items": {"type": ["boolean", "null"]}} | [true, null] | array | [true, null] |
            {"type": "object", "additionalProperties": {"type": "integer"}} | {"a b": 1} | map | {a b=1} |
            {"type": "object", "properties": {"a": {"type": "integer"}}} | {"a": 1, "b": 2} | record | {"a": 1} | {"b":2}
            {"properties": {"a": {"type": "integer"}}} | {"a": 1} | record | {"a": 1} |
            {"properties": {"a": {"type": "integer"}}} | 3 | record | | 3
            {"properties": {"a": {"type": ["integer", "null"]}}, "required": ["a"]} | {"a": null} | record | {"a": null} |
            {"properties": {"a-b": {"type": "integer"}}} | {"a-b": 1, "a_b": 2} | record | {"a_b": 1} | {"a_b":2}
            {"oneOf": [{"properties": {"a": {"const": "x"}}, "required": ["a"], "type": "object"}, \
            {"properties": {"b": {"type": "integer"}}, "type": "object"}]} | {"b": 1} | record | {"a": null, "b": 1} |
            {"$ref": "#"} | {"f": {}} | record | {"f": {"f": null}} |
            """)
    void aValueFillsItsColumnOrTheRemainder(
            String schema, String value, String type, @Nullable String column, @Nullable String remainder)
            throws IOException {
        GenericRecord event = new Trip(Fixtures.contract(withField(schema))).take("{\"f\": " + value + "}");

        GenericRecord payload = (GenericRecord) event.get("payload");
        Schema held = payload.getSchema().getField("f").schema().getTypes().get(1);
        assertThat(held.getType().getName()).isEqualTo(type);
        assertThat(Objects.toString(payload.get("f"), null)).isEqualTo(column);
        assertThat(Objects.toString(event.get("remainder"), null))
                .isEqualTo(remainder == null ? null : "{\"payload\":{\"f\":" + remainder + "}}");
    }

    @Test
    void forbiddenNamesGetDistinctOnesWhateverTheirOrder() {
        Map<String, String> names = AvroNames.ofFields(Set.of("a_b", "a-b", "a b", "2nd", "", "名", "姓", "Aa.", "BB."));

        assertThat(names).containsEntry("a_b", "a_b").containsEntry("2nd", "_2nd");
        assertThat(names.values()).doesNotHaveDuplicates().allMatch(AvroNames::isLegal);
        assertThat(AvroNames.ofFields(Set.of("名"))).containsEntry("名", names.get("名"));
    }

    @Test
    void addingRequiringAndMovingFieldsIsCompatibleBothWays() {
        Schema before = schemaOf("""
                {'type': 'object', 'properties': {'gone': {'type': 'string'},
                  'to': {'type': 'object', 'properties': {'city': {'type': 'string'}}}}}""");
        Schema after = schemaOf("""
                {'type': 'object', 'required': ['from', 'to'],
                 'properties': {'from': {'$ref': '#/$defs/place'}, 'to': {'$ref': '#/$defs/place'}},
                 '$defs': {'place': {'type': 'object', 'properties': {'city': {'type': ['string', 'null']}}}}}""");

        assertThat(SchemaCompatibility.checkReaderWriterCompatibility(after, before)
                        .getResult()
                        .getIncompatibilities())
                .isEmpty();
        assertThat(SchemaCompatibility.checkReaderWriterCompatibility(before, after)
                        .getResult()
                        .getIncompatibilities())
                .isEmpty();
    }

    @Test
    void definitionsThatMultiplyKeepTheSchemaSmallAndTheTopTyped() {
        String definitions = IntStream.range(0, 30)
                .mapToObj(i -> "'d%d': {'type': 'object', 'properties': {'a': %s, 'b': %<s, 'c': %<s}}"
                        .formatted(i, "{'$ref': '#/$defs/d" + (i + 1) % 30 + "'}"))
                .collect(Collectors.joining(","));
        Schema schema = schemaOf("{'$ref': '#/$defs/d0', '$defs': {" + definitions + "}}");

        assertThat(schema.toString().length()).isLessThan(1_000_000);
        assertThat(schema.toString()).contains("Payload_a_a_a\"", "Payload_c_c_c\"");
    }

    @Test
    void theDeepestDocumentComesBack() throws IOException {
        int below = Reader.MAX_DEPTH - 1;
        new Trip(Fixtures.contract(withField("{\"$ref\": \"#\"}")))
                .take("{\"f\":".repeat(below) + "{\"extra\": 1.0}" + "}".repeat(below));
    }

    @Test
    void anEventComesBackAsItsPlainJsonByteForByte() {
        ReviewEvent event = PlainJson.read("""
                {"request_id": "r", "review_id": "x", "schema": {"name": "n", "version": "v1"}, "reason": "cut",
                 "output": "half \\ud83d", "errors": [{"code": "c", "pointer": "/\\udc00", "message": "m"}],
                 "context": {"id": 1.50}}""".getBytes(UTF_8), ReviewEvent.class);
        Schema schema = EventSchemas.of(event.getSchema());
        byte[] avro = EventWriter.write(new byte[2], schema, event, null);
        EventReader reader = new EventReader(schema.toString());

        assertThat(reader.json(avro, 2)).isEqualTo(PlainJson.write(event));
        assertThatThrownBy(() -> reader.json(Arrays.copyOf(avro, avro.length - 3), 2))
                .isInstanceOf(MalformedJsonException.class);
    }
}
