package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.HexFormat;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroAsJsonTest {
    private static final Schema EVENT = RawEvent.getClassSchema();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type":"map","values":"long"}  | {"a":9007199254740993}  | {"a":9007199254740993}
            ["null","double"]               | {"double":0.1}          | 0.1
            "float"                         | 0.1                     | 0.1
            "string"                        | "12"                    | "12"
            "string"                        | "{\\"a\\": 0.10}"       | {"a": 0.10}
            "string"                        | "{\\"a\\":1},\\"b\\":2" | "{\\"a\\":1},\\"b\\":2"
            "bytes"                         | "[1]"                   | [1]
            {"type":"array","items":"bytes"} | ["abc",""]             | ["YWJj",""]
            {"type":"enum","name":"E","symbols":["A","B"]} | "B"      | "B"
            {"type":"bytes","logicalType":"decimal","precision":4,"scale":2} | "\\u0004\\u00ce" | 12.30
            {"type":"record","name":"R","fields":[{"name":"on","type":"boolean"}]} | {"on":true} | {"on":true}
            """)
    void aContextOfAnyTypeArrivesAsJson(String type, String avroJson, String expected) throws IOException {
        Schema writer = record("{\"name\":\"context\",\"type\":" + type + "}");
        assertThat(convert(encode(writer, "{\"context\":" + avroJson + "}"), writer))
                .isEqualTo("{\"context\":" + expected + "}");
    }

    @Test
    void ourOwnSchemaComesBackEqual() throws IOException {
        RawEvent event = sample();
        assertThat(PlainJson.read(convert(encode(EVENT, event), EVENT).getBytes(UTF_8), RawEvent.class))
                .isEqualTo(event);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "string"                          | feffffff0761 | ends before
            "string"                          | 01           | ends before
            "string"                          | 026161       | more bytes follow
            {"type":"map","values":"null"}    | 02feffffff07 | ends before
            {"type":"array","items":"long"}   | feffffff0702 | Avro
            {"type":"array","items":"null"}   | feffffff0700 | over the limit
            {"type":"fixed","name":"F","size":2000000000} | 00 | ends before
            ["null","string"]                 | 04           | not Avro of the schema
            "Call"                            | 00           | nested deeper
            """)
    void aFalseLengthIsRefusedWithLittleMemory(String type, String hex, String message) {
        Schema writer = record("{\"name\":\"context\",\"type\":" + type + "}");
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThatThrownBy(() -> convert(HexFormat.of().parseHex(hex), writer)).hasMessageContaining(message);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(32L << 20);
    }

    @Test
    void damagedBytesFailOnlyAsBadInput() throws IOException {
        byte[] whole = encode(EVENT, sample());
        Random random = new Random(8);
        int refused = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
            Throwable thrown =
                    catchThrowable(() -> PlainJson.read(AvroAsJson.convert(damaged, 0, EVENT, EVENT), RawEvent.class));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(MalformedJsonException.class);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static RawEvent sample() {
        RawEvent event = new RawEvent();
        event.setRequestId("r");
        event.setSchema$(new SchemaRef("note", "v1"));
        event.setOutput("{\"text\": \"é 😀\\n\"}\n");
        event.setInputTokens(12L);
        event.setContext("0.10");
        event.setRequest("[{\"role\":\"user\"}]");
        return event;
    }

    private static Schema record(String field) {
        return new Schema.Parser().parse("{\"type\":\"record\",\"name\":\"Call\",\"fields\":[" + field + "]}");
    }

    private static byte[] encode(Schema schema, String avroJson) throws IOException {
        Object value =
                new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, avroJson));
        return encode(schema, value);
    }

    private static byte[] encode(Schema schema, Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    private static String convert(byte[] data, Schema writer) throws IOException {
        return new String(AvroAsJson.convert(data, 0, writer, EVENT), UTF_8);
    }
}
