package dev.sluice.engine.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.json.WrittenNumber;
import dev.sluice.engine.schema.SchemaSources;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConverterTest {
    private static final String LIBRARY = """
            def cents(price) $price * 100
            def fork(n) if ($n == 0) 0 else fork($n - 1) + fork($n - 1)
            100 * .price
            """;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            .price * 100; 1999
            floor(.price * 100); 1999
            [round(.price), ceiling(.price), round(0.5 - .price), mod(.id, 7)]; [20,20,-19,2]
            .price / 100 + 0.1; 0.2999
            .price / 3; 6.663333333333333333333333333333333
            .id + 1; 1234567890123456789012346
            .id / 2; 617283945061728394506172.5
            [.id == .id + 1, .id != .id + 1, .id < .id + 1, .id >= .id + 1]; [false,true,true,false]
            [.id > .id - 1, .id <= .id - 1, .id <= .id, .id > .id]; [true,false,true,false]
            max(.id, .id + 1); 1234567890123456789012346
            is-integer(.id); true
            size(.text) * 9223372036854775807; 368934881474191032280
            sum([.price, 0.01, 0.1]); 20.1
            number(string(.id)); 1234567890123456789012345
            string(.id) - 1; 1234567890123456789012344
            from-json(to-json([.id, .price / 3])); [1234567890123456789012345,6.663333333333333333333333333333333]
            from-json(.text, 0); 0
            [for ([.price]) let p = . * 100 $p if (. * 100 == 1999)]; [1999]
            {for ([.price]) string(. * 100): . * 100}; {"1999":1999}
            {"a": .price * 100, * - id, text : . * 100}; {"a":1999,"price":1999}
            if (.none) 0 else .price | . * 100; 1999
            fallback(.none, .price * 100); 1999
            import "lib.jslt" as lib [lib:cents(.price), lib(.)]; [1999,1999]
            [.none + 1, "a" + .price, replace("a-b", "-", "+"), test(.none, "a"), "ab" * 2]; [null,"a19.99","a+b",false,"abab"]
            """)
    void computesExactlyEverywhere(String program, String expected) {
        assertThat(JsonValues.write(compile(program).apply(payload()))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import \"lib.jslt\" as lib lib:fork(100)",
                "def f(x, n) if ($n == 0) $x else f([$x, $x], $n - 1) f(., 100)",
                "def f(x, n) if ($n == 0) $x else f([$x, $x], $n - 1) size(string(f(., 100)))",
                "def f(x) f($x + $x) f(.text)",
                "def f(x) f(replace($x, \"a\", $x)) f(.text)",
                ".text * 2000000000",
                "let l = split(.text * 100, \"\") size([for ($l) size([for ($l) size([for ($l) 1])])])",
                "test(.text, \"^(.*a){20}b\")"
            })
    void givesUpOnEndlessWork(String program) {
        Converter converter = compile(program);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> converter.apply(payload()))
                .withMessageContaining("steps");
    }

    @Test
    void convertsALongList() {
        ArrayNode items = JsonNodeFactory.instance.arrayNode();
        for (int i = 0; i < 100_000; i++) {
            items.add(payload());
        }
        JsonNode converted =
                compile("[for (.) {\"cents\": .price * 100, * - price : .}]").apply(items);
        assertThat(converted.path(99_999).path("cents").asText()).isEqualTo("1999");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1 + 0.2", "{\"a\": [0.12345678901234567891]}"})
    void refusesAConstantThatWasRounded(String program) {
        assertThatIllegalArgumentException().isThrownBy(() -> compile(program)).withMessageContaining("t/a.jslt: ");
    }

    private static ObjectNode payload() {
        ObjectNode payload = JsonNodeFactory.instance.objectNode();
        payload.set("price", new WrittenNumber("19.99"));
        payload.set("id", new WrittenNumber("1234567890123456789012345"));
        return payload.put("text", "a".repeat(40));
    }

    private static Converter compile(String program) {
        return Converter.compile(
                SchemaSources.of(Map.of("t/a.jslt", program.getBytes(UTF_8), "t/lib.jslt", LIBRARY.getBytes(UTF_8))),
                "t/",
                "a.jslt");
    }
}
