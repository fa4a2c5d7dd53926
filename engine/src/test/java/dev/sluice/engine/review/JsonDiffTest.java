package dev.sluice.engine.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.verdict.Change;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonDiffTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,"b":2} | {"b":2,"a":1}  | ''
            [0.10]        | [0.1]          | reviewer_changed at /0: 0.10 → 0.1
            {"a/b":null}  | {"c":1e2}      | reviewer_removed at /a~1b: null; reviewer_added at /c: 1e2
            [1,2,3,4]     | [1,3,4]        | reviewer_removed at /1: 2
            [1,2]         | [0,1,2]        | reviewer_added at /0: 0
            {"a":[]}      | {"a":{}}       | reviewer_changed at /a: [] → {}
            """)
    void listsEachEdit(String before, String after, String edits) {
        assertThat(JsonDiff.between(StrictJson.read(before), StrictJson.read(after)).stream()
                        .map(Change::describe)
                        .collect(Collectors.joining("; ")))
                .isEqualTo(edits);
    }
}
