package dev.sluice.engine;

import static dev.sluice.engine.Fixtures.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs so large that work which grew with the square of their length would not end. */
class LargeOutputsTest {
    private static final Contract NOTE = Fixtures.contract("{\"type\": \"object\", \"required\": [\"note\"]}");
    private static final Contract ANY = Fixtures.contract("{}");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[",
                "{",
                "}",
                "\"",
                "\\",
                "'",
                "`",
                "```\n\"",
                "```\n1",
                "{\"",
                "{'a'",
                "[1]",
                "[/*",
                "{a ",
                "<think>",
                "</think>",
                "</think>\"",
                "<s>",
                "\"a\" ",
                "\\to $",
                "a:",
                "{\"a\":",
                " \" ",
                "1 ",
                "// \"\n"
            })
    void holdsAMegabyteOfAnyOneThing(String piece) {
        String flood = piece.repeat(1_000_000 / piece.length());
        for (String start : new String[] {"", "{\"a\": \"", "{\"a\": ["}) {
            assertThat(check(NOTE, start + flood)).isInstanceOf(Verdict.Held.class);
        }
    }

    @Test
    void deliversUpToTheDepthLimitAndHoldsPastIt() {
        String deepest = "[".repeat(Reader.MAX_DEPTH) + "]".repeat(Reader.MAX_DEPTH);

        assertThat(((Verdict.Delivered) check(ANY, deepest)).payload().json()).isEqualTo(deepest);
        assertThat(((Verdict.Held) check(ANY, "[" + deepest + "]")).reason()).isEqualTo(Reason.TOO_DEEP);
    }

    @Test
    void givesUpOnThousandsOfCandidates() {
        assertThat(((Verdict.Held) check(NOTE, "{\"note\": 1} ".repeat(5_000))).reason())
                .isEqualTo(Reason.TOO_COMPLEX);
    }

    @Test
    void repairsALargeDocumentWithoutListingEveryQuote() {
        Verdict.Delivered verdict = (Verdict.Delivered) check(ANY, "[" + "{'a': 'b'},".repeat(150_000) + "]");

        assertThat(verdict.payload().tree()).hasSize(150_000);
        assertThat(verdict.changes()).hasSizeLessThan(1_100);
    }

    @Test
    void givesUpOnUnionsThatMultiply() {
        Contract nested = Fixtures.contract("""
                {"anyOf": [{"type": "integer"},
                           {"type": "array", "items": {"$ref": "#"}},
                           {"type": "array", "items": {"$ref": "#"}, "minItems": 1}]}""");

        Verdict.Held verdict = (Verdict.Held) check(nested, "[".repeat(40) + "\"1\"" + "]".repeat(40));

        assertThat(verdict.reason()).isEqualTo(Reason.TOO_COMPLEX);
    }
}
