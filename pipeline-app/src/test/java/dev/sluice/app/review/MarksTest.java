package dev.sluice.app.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.verdict.Problem;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            It's {so} [1]: {"a": 1, "b": "x"} ok   | {"a":1,"b":"x"}         | /b     | "b": "x"
            {"a": [{"b": 1}, {"b": 22}]}           | {"a":[{"b":1},{"b":22}]} | /a/1/b | "b": 22
            {'Risk Level': 'it's bad', n: None}    | {"risk_level":"x","n":1} | /risk_level | 'Risk Level': 'it's bad'
            {'Risk Level': 'it's bad', n: None }   | {"risk_level":"x","n":1} | /n     | n: None
            <think>{"a": 1}</think> {"a": 2}       | {"a":2}                 | /a     | "a": 2
            {"result": {"a": 1, "b": 2}}           | {"a":1,"b":2}           | /b     | "b": 2
            {"a": {"a": 1}}                        | {"a":{"a":1}}           | /a     | "a": {"a": 1}
            {"s": "😀 } \\"a\\": 0", "a/b": 1}     | {"s":"","a/b":1}        | /a~1b  | "a/b": 1
            [{"a": 1}, {"a": 2}]                   | [{"a":1},{"a":2}]       | /1/a   | "a": 2
            {"a": {"b": 1}}                        | {"a":[{"b":1}]}         | /a/0/b | "b": 1
            {"a": {"b": 1}}                        | {"a":{"b":1}}           | /a/c   | {
            {"a": 1}                               | {"a":1}                 | /x/y   | nowhere
            no document                            | null                    | /a     | nowhere
            """)
    void findsTheMemberThatAPointerNames(String text, String reading, String pointer, String marked) {
        assertThat(marked(text, reading, new Problem("type", pointer, "wrong"))).isEqualTo(marked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {~  "a": NaN~}    | NaN
            {~  "a": 1,~}     | }
            {"a": [1          | 1
            """)
    void findsWhereADraftStopsBeingJson(String lines, String marked) {
        String text = lines.replace('~', '\n');
        assertThat(marked(text, "null", Draft.of(text).faults().get(0))).isEqualTo(marked);
    }

    @Test
    void takesNoPlaceFromTheWordsOfAModel() {
        String review = "{\"a\": 1, \"b\": \"leak at line 1, column 2: x\"}";
        assertThat(marked(review, review, new Problem("enum", "/b", "b is \"leak at line 1, column 2: x\"")))
                .startsWith("\"b\": ");

        String key = "{\"see at line 1, column 2: x\": NaN}";
        assertThat(marked(key, "null", Draft.of(key).faults().get(0))).isEqualTo("NaN");
    }

    @Test
    void staysWithinAnyText() {
        Random random = new Random(6);
        List<String> pieces = List.of("{", "}", "[", "]", "\"", "'", "a", ":", ",", "\\", "//", "\n", "\u2003", "😀");
        for (int round = 0; round < 5_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(20), 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            Marks marks = new Marks(text.toString(), Draft.of("{\"a\": [1]}").tree());
            for (String message : List.of("wrong", "broken at line 2, column 3")) {
                marks.of(new Problem("unexpected_text", "/a/0", message))
                        .ifPresent(span ->
                                assertThat(span.end()).as(text.toString()).isBetween(span.start() + 1, text.length()));
            }
        }
    }

    private static String marked(String text, String reading, Problem error) {
        return new Marks(text, Draft.of(reading).tree())
                .of(error)
                .map(span -> text.substring(span.start(), span.end()))
                .orElse("nowhere");
    }
}
