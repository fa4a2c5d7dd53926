package dev.sluice.engine.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.sluice.events.RawEvent;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
    private static final Cel REFERENCE = CelFactory.standardCelBuilder()
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(CelExtensions.strings())
            .addRuntimeLibraries(CelExtensions.strings())
            .build();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-7 / 2 == -3",
                "-7 % 2 == -1",
                "7.0 / 2.0 == 3.5",
                "1 / 0 == 1",
                "1 / 0 == 1 || true",
                "1 / 0 == 1 && false",
                "1 / 0 == 1 && true",
                "[0, 1].exists(x, 1 / x == 1)",
                "[0, 2].all(x, 1 / x == 1)",
                "[0, 1].all(x, 1 / x == 1)",
                "[0, 1].exists_one(x, 1 / x == 1)",
                "[1, 2].exists_one(x, x > 0)",
                "[1, 2, 3].filter(x, x > 1).map(x, x * 2) == [4, 6]",
                "[[1], [2, 3]].map(x, x.map(x, x + 1)) == [[2], [3, 4]]",
                "[1, 2].all(x, [2, 3].exists(y, y == x + 1))",
                "{'a': 1}.all(k, k == 'a')",
                "'b' in {'a': 1}",
                "{'a': 1}['b'] == 1",
                "has({'a': 1}.a)",
                "has(dyn([1]).a)",
                "{'a': 1, 'a': 2}.a == 2",
                "timestamp('2027-01-01T00:00:00Z') in [timestamp('2027-01-01T01:00:00+01:00')]",
                "timestamp('2027-01-01T00:00:00Z') != dyn(null)",
                "duration('1h') == duration('60m')",
                "[1][1] == 1",
                "[1][-1] == 1",
                "size('a😀') == 2",
                "'a' + 'b' < 'b'",
                "[1] + [2] == [1, 2]",
                "'\\u00a0 a\\n'.trim() == 'a'",
                "'abc'.matches('^a.c$')",
                "matches('abc', 'd')",
                "'abc'.contains('bc') && 'abc'.endsWith('c')",
                "int('12') + int(-2.9) == 10",
                "int('x') == 1",
                "string(12) == '12'",
                "type(1) == int && type('') == string",
                "true ? 1 > 2 : 1 / 0 == 1",
                "'A,b'.lowerAscii().split(',')[0] == 'a'",
                "timestamp('2027-01-02T00:00:00Z') - timestamp('2027-01-01T00:00:00Z') == duration('24h')",
                "timestamp('2027-01-02T00:00:00Z') > timestamp('2027-01-03T00:00:00Z')",
                "timestamp('2027-03-02T00:00:00Z').getFullYear() == 2027",
                "timestamp('soon') > timestamp('2027-01-03T00:00:00Z')",
                "['a', 'b'].join('-').replace('-', '') == 'ab'"
            })
    void agreesWithTheReferenceRuntime(String source) throws CelException {
        var program = REFERENCE.createProgram(REFERENCE.compile(source).getAst());
        String expected;
        try {
            expected = program.eval().toString();
        } catch (CelException e) {
            expected = "error";
        }
        assertThat(result(source, "{}")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            event.context.n >= 0.3; 0.29999999999999999999; false
            event.context.n >= 0.3; 1; true
            event.context.n > 0.30000000000000000001; 0.30000000000000000001; false
            event.context.n + 0.2 == 0.3; 0.1; true
            event.context.n[0] == event.context.n[1]; [1234567890123456789012345, 1234567890123456789012346]; false
            event.context.n in [400]; 400.0; true
            event.context.n + 1 > 0; 1e999999999; error
            event.context.n > 0; null; error
            event.context.n; 1; error
            event.context.m == 1; 1; error
            has(event.request.a.b) || has(event.context.m.n); 1; false
            """)
    void isExactAndNeverGuesses(String source, String n, String expected) {
        assertThat(result(source, "{\"n\": " + n + "}")).isEqualTo(expected);
    }

    @Test
    void givesUpOnEndlessWorkButNotOnALongList() {
        String list = IntStream.range(0, 50_000).boxed().toList().toString();
        assertThat(result("event.context.filter(x, x >= 0).size() == 50000", list))
                .isEqualTo("true");
        assertThat(result("event.context.all(x, x in event.context) || true", list))
                .isEqualTo("error");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payload.a ==",
                "pay.a",
                "payload.a.startswith('x')",
                "payload.a.matches('(')",
                "payload.a.matches(payload.b)"
            })
    void refusesFaultsAtLoad(String source) {
        assertThatThrownBy(() -> Condition.compile(source)).isInstanceOf(IllegalArgumentException.class);
    }

    private static String result(String source, String context) {
        RawEvent event = new RawEvent();
        event.setContext(context);
        try {
            return String.valueOf(Condition.compile(source)
                    .holds(NullNode.instance, new EventView(event, name -> MissingNode.getInstance())));
        } catch (EvaluationException e) {
            return "error";
        }
    }
}
