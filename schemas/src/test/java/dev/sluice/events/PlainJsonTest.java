package dev.sluice.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.apache.avro.specific.SpecificRecordBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainJsonTest {
    private static final String HEAD = "{\"request_id\":\"r\",\"schema\":{\"name\":\"n\",\"version\":\"v1\"},";

    private static final String ITEM = """
            {"review_id": "a", "kind": "review", "status": "pending", "arrival": "2027-01-01T00:00:00Z", "review": %s
            "review_id": "a", "reason": "half a pair \\ud800", "output": "text 😀", "best_reading": [0.10]}}
            """.formatted(HEAD);

    private static <T extends SpecificRecordBase> T read(String json, Class<T> type) {
        return PlainJson.read(json.getBytes(UTF_8), type);
    }

    private static String write(SpecificRecordBase record) {
        return new String(PlainJson.write(record), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":0.10,\"b\":[1e999999999,1234567890123456789012345,-0]}",
                "\"caf\\u00e9 \\\" \\ud800 😀\"",
                "8.50",
                "null",
                "false",
                "[]"
            })
    void keepsInlineJsonAsItWasWritten(String payload) {
        var record = read(HEAD + "\"payload\": " + payload + " ,\"route\":\"clean\"}", ValidatedEvent.class);

        assertThat(record.getPayload()).isEqualTo(payload);
        assertThat(write(record)).contains("\"payload\":" + payload + ",");
        assertThat(read(write(record), ValidatedEvent.class)).isEqualTo(record);
    }

    @Test
    void putsPrettyPrintedJsonOnOneLine() {
        var record = read(HEAD + "\"context\": {\r\n  \"a\": \"x  \\n y\"\r\n}}\n", RawEvent.class);

        assertThat(record.getContext()).isEqualTo("{\"a\": \"x  \\n y\"}");
    }

    @Test
    void appliesDefaultsAndIgnoresUnknownFields() {
        var record =
                read(HEAD + "\"route\":\"clean\",\"payload\":1,\"model\":null,\"new\":[{}]}", ValidatedEvent.class);

        assertThat(record.getModel()).isEqualTo("unknown");
        assertThat(record.getChanges()).isEmpty();
        assertThat(record.getContext()).isNull();
    }

    @Test
    void writesLoneSurrogatesAsEscapes() {
        var record = new ChangeEntry("kind", "/\ud800x", "\"\udc00😀\ud83d\"", null);

        assertThat(write(record))
                .isEqualTo(
                        "{\"kind\":\"kind\",\"pointer\":\"/\\uD800x\",\"before\":\"\\udc00😀\\ud83d\",\"after\":null}");
    }

    @Test
    void writesInstantsAndOptionalNumbersPlainly() {
        var record = read("""
                {"window_start": "2030-05-01T10:00:00Z", "window_end": "2030-05-01T10:01:00Z", "model": "m",
                 "prompt_version": "p", "schema_name": "n", "schema_version": "v1", "json_parse_rate": 0.5}
                """, MetricsRecord.class);

        assertThat(record.getWindowEnd()).isEqualTo(Instant.parse("2030-05-01T10:01:00Z"));
        assertThat(write(record))
                .startsWith("{\"window_start\":\"2030-05-01T10:00:00Z\"")
                .contains("\"total\":0", "\"json_parse_rate\":0.5", "\"repair_success_rate\":null");
    }

    @Test
    void namesThePlaceOfAFaultInAList() {
        String json = HEAD + "\"route\":\"clean\",\"payload\":1,\"changes\":[{\"kind\":\"k\"}]}";

        assertThatThrownBy(() -> read(json, ValidatedEvent.class))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessage("changes.0.pointer is missing");
    }

    @Test
    void aDocumentMayHaveAKeyWithHalfASurrogatePair() {
        String after = "{\"\\ud800\" : \"" + "\\n".repeat(50_000) + "\"}";
        String change = "{\"kind\": \"\\ud83d\\ude00\", \"pointer\": \"\", \"after\": " + after + "}";

        assertThat(PlainJson.read(change.getBytes(UTF_8), ChangeEntry.class))
                .isEqualTo(new ChangeEntry("😀", "", null, after));
    }

    @Test
    void writesAroundAFieldThatIsWrittenAlready() {
        QueueItem item = read(ITEM, QueueItem.class);
        byte[] whole = PlainJson.write(item);
        byte[] review = PlainJson.write(item.getReview());
        item.setReview(null);

        assertThat(PlainJson.write(item, "review", review)).isEqualTo(whole);
    }

    @Test
    void readsAHeadAndNothingAfterIt() {
        String cut = ITEM.substring(0, ITEM.indexOf("\"text")) + "\"never closed";
        QueueItem item = PlainJson.readHead(cut.getBytes(UTF_8), QueueItem.class, "output");

        assertThat(item.getStatus()).isEqualTo("pending");
        assertThat(item.getReview().getReason()).isEqualTo("half a pair \ud800");
        assertThat(item.getReview().getErrors()).isEmpty();
        assertThat(item.getReview().getOutput()).isNull();
        assertThatThrownBy(() ->
                        PlainJson.readHead(cut.replace("reason", "other").getBytes(UTF_8), QueueItem.class, "output"))
                .hasMessageContaining("reason is missing");
    }
}
