package dev.sluice.app.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Events at the limits and past them, each with its outcome: a route, a reason for review or a dead letter's cause. */
final class BadInputs {
    static final int MB = 1 << 20;
    private static final ObjectMapper JSON = new ObjectMapper();

    @SuppressWarnings("ArrayRecordComponent")
    record Input(String id, byte[] event, String outcome) {}

    private BadInputs() {}

    static void writeContracts(Path folder) throws IOException {
        Map<String, String> schemas = Map.of("any", "{}", "note", """
                {"type": "object", "required": ["note"], "additionalProperties": false, "properties": {
                  "note": {"type": "string"}, "n": {"type": "integer", "multipleOf": 3}, "k": {"$ref": "#"},
                  "slow": {"pattern": "^(a+)+$"}, "slower": {"pattern": "^(?=(a+)+\\\\1$)a*$"},
                  "ints": {"type": "array", "items": {"type": "integer"}}}}""");
        for (var schema : schemas.entrySet()) {
            Path contract = Files.createDirectories(folder.resolve(schema.getKey()));
            Files.writeString(contract.resolve("v1.schema.json"), schema.getValue());
        }
        Files.writeString(
                folder.resolve("any/v1.yaml"),
                "rules: [{id: unmarked, require: '!has(event.context.mark)', message: it is marked}]");
    }

    static List<Input> all() {
        String keys = IntStream.range(0, 20_000)
                .mapToObj(i -> ",\"note_" + i + "\":1")
                .collect(Collectors.joining());
        return List.of(
                note("brackets", "[".repeat(MB), "too_deep"),
                note("quotes", "\"".repeat(MB), "no_json"),
                note("backslashes", "{\"note\": \"" + "\\".repeat(MB), "cut_off"),
                note("candidates", "{\"note\": \"a\"} ".repeat(5_000), "too_complex"),
                note("exponent", with("\"n\": 1e999999999"), "schema"),
                note("longer-exponent", with("\"n\": 1e99999999999999999999"), "too_complex"),
                note("surrogate", "{\"note\": \"\uD800\"}", "syntax"),
                note("pattern", with("\"slow\": \"" + "a".repeat(50_000) + "!\""), "schema"),
                note("backtracking", with("\"slower\": \"" + "a".repeat(60) + "!\""), "too_complex"),
                note("errors", with("\"ints\": [" + "{},".repeat(50_000) + "1]"), "schema"),
                note("extra-keys", with("\"n\": 3" + keys), "schema"),
                note("repairs", with("\"ints\": [" + "\"1\",".repeat(MB / 2) + "1]"), "too_complex"),
                note("most-repairs", with("\"ints\": [" + "\"1\",".repeat(99_000) + "1]"), "rule_repair"),
                note("in-a-string", with("\"ints\": \"[" + "{},".repeat(2 * MB) + "1]\""), "too_complex"),
                note("levels", "{\"note\": \"a\", \"k\": ".repeat(200) + with("\"n\": 3") + "}".repeat(200), "clean"),
                note("mended-levels", "{note: 'a', k: ".repeat(200) + with("n: '3'") + "}".repeat(200), "rule_repair"),
                note("text", "{\"note\": \"" + "漢".repeat(2 * MB) + "\"}", "clean"),
                note("prose", "note: " + "word ".repeat(MB), "no_json"),
                note("yaml", "note: " + "word ".repeat(9_000) + "end", "no_json"),
                of("numbers", "any", "[" + "1,".repeat(MB) + "1]", "clean"),
                of("objects", "any", "[" + "{\"a\":1},".repeat(MB / 4) + "1]", "clean"),
                of("decimals", "any", "[" + "1.5,".repeat(MB / 2) + "1]", "clean"),
                of("many-decimals", "any", "[" + "1.5,".repeat(7 * MB / 4) + "1]", "too_complex"),
                of("many-lists", "any", "[" + "[[[[]]]],".repeat(7 * MB / 9) + "1]", "too_complex"),
                of("path", "../x", "{}", "unknown_contract"),
                of("oversize", "any", "x".repeat(9 * MB), "too_large"),
                raw("not-utf8", "\"output\": \"\u00C3(\u00FF\"", "not_an_event"),
                raw(
                        "context",
                        "\"output\": \"[1]\", \"context\": {\"a\": [" + "{},".repeat(2 * MB) + "1]}",
                        "rule_error"),
                raw(
                        "deep-context",
                        "\"output\": \"[1]\", \"context\": " + "[".repeat(MB) + "]".repeat(MB),
                        "not_an_event"),
                raw("response", "\"response\": {\"choices\": [" + "{},".repeat(2 * MB) + "{}]}", "not_an_event"));
    }

    static Input good(String id) {
        return note(id, with("\"n\": 3"), "clean");
    }

    static Input note(String id, String output, String outcome) {
        return of(id, "note", output, outcome);
    }

    private static String with(String member) {
        return "{\"note\": \"a\", " + member + "}";
    }

    private static Input of(String id, String contract, String output, String outcome) {
        try {
            Map<String, Object> schema = Map.of("name", contract, "version", 1);
            return new Input(
                    id, JSON.writeValueAsBytes(Map.of("request_id", id, "schema", schema, "output", output)), outcome);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each character of the fields becomes one byte. */
    private static Input raw(String id, String fields, String outcome) {
        String event = "{\"request_id\": \"%s\", \"schema\": {\"name\": \"any\", \"version\": 1}, %s}";
        return new Input(id, event.formatted(id, fields).getBytes(ISO_8859_1), outcome);
    }
}
