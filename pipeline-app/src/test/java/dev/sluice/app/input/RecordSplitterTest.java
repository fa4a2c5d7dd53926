package dev.sluice.app.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.sluice.engine.event.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RecordSplitterTest {
    /** Each record as its line number and its text without spaces. Apostrophes stand for quotes. */
    private static List<String> split(String text, int bytesPerRead) throws IOException {
        InputStream in = new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, bytesPerRead));
            }
        };
        RecordSplitter splitter = new RecordSplitter(new ByteCursor(in, () -> {}));
        List<String> records = new ArrayList<>();
        for (byte[] record = splitter.next(); record != null; record = splitter.next()) {
            records.add(splitter.line()
                    + new String(record, UTF_8).replace('"', '\'').replaceAll("\\s", ""));
        }
        return records;
    }

    static Stream<Arguments> files() {
        return Stream.of(
                argumentSet("empty", " \n", ""),
                argumentSet("marks, CRLF, blanks", "\uFEFF{'a':1}\r\n\r\n\uFEFF{'a':2}", "1{'a':1} 3{'a':2}"),
                argumentSet(
                        "pretty",
                        "{\n  'a': {\n    'b': '}\\''\n  }\n}\n{\n  'a': 2\n}",
                        "1{'a':{'b':'}\\''}} 6{'a':2}"),
                argumentSet("CR alone", "{'a':1}\r{\r  'a': 2\r}\r{'a':3}\r", "1{'a':1} 2{'a':2} 5{'a':3}"),
                argumentSet("wrapped by hand", "{'a': 1,\n 'b': 2}\n{'a':3}", "1{'a':1,'b':2} 3{'a':3}"),
                argumentSet("unindented", "{\n'a': [\n1,\n{\n'b': 2\n}\n]\n}\n{'a':3}", "1{'a':[1,{'b':2}]} 9{'a':3}"),
                argumentSet("array on a line", "[{'a':'],'},7,{'a':[2]}]", "1{'a':'],'} 17 1{'a':[2]}"),
                argumentSet(
                        "pretty array",
                        "[\n  {\n    'a': 1\n  },\n  {'a': 2},\n]\n{'a':3}",
                        "2{'a':1} 5{'a':2} 7{'a':3}"),
                argumentSet("array cut between records", "[{'a':1},\n", "1{'a':1} 2{"),
                argumentSet("array cut in a record", "[{'a':1},{'a", "1{'a':1} 1{'a"),
                argumentSet(
                        "broken item",
                        "[\n {\n  'a': 'x\n },\n {\n  'a': [2\n },\n {'a':3}\n]",
                        "2{'a':'x} 5{'a':[2}, 8{'a':3}"),
                argumentSet(
                        "cut lines", "{'a':'x\n{'a':\n{'a':[\noops\n{'a':5}", "1{'a':'x 2{'a': 3{'a':[ 4oops 5{'a':5}"),
                argumentSet(
                        "log lines", "[INFO] up\n[1,2]\n{'a':1} ok\n{'a':2}", "1[INFO]up 2[1,2] 3{'a':1}ok 4{'a':2}"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void findsEachRecordAndItsLine(String text, String records) throws IOException {
        assertThat(String.join(" ", split(text, 1 << 20))).isEqualTo(records);
        assertThat(String.join(" ", split(text, 1))).isEqualTo(records);
    }

    @Test
    void keepsOnlyTheStartOfAnOversizedRecord() throws IOException {
        List<String> records = split("{'a':'" + "x".repeat(3 * Limits.MAX_EVENT_BYTES) + "'}\n{'a':2}", 1 << 16);

        assertThat(records.get(0).length()).isEqualTo("1".length() + Limits.MAX_EVENT_BYTES + 1);
        assertThat(records.subList(1, records.size())).containsExactly("2{'a':2}");
    }
}
