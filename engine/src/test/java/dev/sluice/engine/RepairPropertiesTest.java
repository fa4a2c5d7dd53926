package dev.sluice.engine;

import static dev.sluice.engine.Fixtures.check;
import static dev.sluice.engine.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class RepairPropertiesTest {
    private static final Contract ANY = Fixtures.contract("{}");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    @Property(seed = "1", tries = 3000)
    void aValidDocumentIsNeverChanged(@ForAll("hostileDocuments") JsonNode document, @ForAll boolean pretty) {
        Verdict verdict = check(ANY, pretty ? document.toPrettyString() : document.toString());

        Verdict.Delivered delivered = (Verdict.Delivered) verdict;
        assertThat(delivered.route()).isEqualTo(Route.CLEAN);
        assertThat(delivered.changes()).isEmpty();
        assertThat(parse(delivered.payload().json())).isEqualTo(document);
        assertThat(parse(delivered.payload().tree().toString())).isEqualTo(document);
    }

    @Property(seed = "2", tries = 5000)
    void aDamagedDocumentComesBackEqualOrIsHeld(
            @ForAll("proseDocuments") JsonNode document, @ForAll Set<Damage> damage) {
        String output = Damage.write(document, damage);

        Verdict verdict = check(ANY, output);

        Statistics.collect(verdict instanceof Verdict.Delivered);
        Statistics.coverage(share -> share.check(true).percentage(percent -> percent > 85));
        if (verdict instanceof Verdict.Delivered delivered) {
            assertThat(parse(delivered.payload().json())).as(output).isEqualTo(document);
        }
    }

    @Property(seed = "3", tries = 400)
    void noProperPrefixIsDelivered(@ForAll("hostileDocuments") JsonNode document, @ForAll boolean introduced) {
        String whole = document.toPrettyString();
        for (int length = 0; length < whole.length(); length++) {
            String output = (introduced ? "Here it is:\n```json\n" : "") + whole.substring(0, length);
            assertThat(check(ANY, output)).as(output).isInstanceOf(Verdict.Held.class);
        }
    }

    @Provide
    Arbitrary<JsonNode> hostileDocuments() {
        return documents(Arbitraries.of(
                "a",
                " ",
                "\"",
                "'",
                "\\",
                "\n",
                "\t",
                ",",
                ":",
                "{",
                "}",
                "[",
                "]",
                "{}",
                "[1]",
                "//",
                "/*",
                "# ",
                "```",
                "...",
                "<think>",
                "</think>",
                "</s>",
                "“",
                "„",
                "，",
                "😀",
                "\u0001",
                "True",
                "7"));
    }

    @Provide
    Arbitrary<JsonNode> proseDocuments() {
        return documents(Arbitraries.of(
                "word ",
                "it's ",
                "say \"hi\" now",
                "a, b",
                "x: y",
                "\n",
                "(see) ",
                "{z}",
                "[1]",
                "http://a/b",
                "\\d+ ",
                "好",
                "None",
                "3\" nail "));
    }

    private static Arbitrary<JsonNode> documents(Arbitrary<String> pieces) {
        Arbitrary<String> strings = pieces.list().ofMaxSize(4).map(parts -> String.join("", parts));
        Arbitrary<String> keys = Arbitraries.of("a", "b_c", "Name", "k1", "名");
        Arbitrary<JsonNode> scalars = Arbitraries.oneOf(
                strings.map(NODES::textNode),
                strings.map(NODES::textNode),
                Arbitraries.of(
                                "0",
                                "-12",
                                "450",
                                "0.10",
                                "6.02E+23",
                                "1234567890123456789012345",
                                "true",
                                "false",
                                "null")
                        .map(Fixtures::parse));
        Arbitrary<JsonNode> inner = Arbitraries.oneOf(scalars, containers(keys, scalars));
        return containers(keys, Arbitraries.oneOf(scalars, containers(keys, inner)));
    }

    private static Arbitrary<JsonNode> containers(Arbitrary<String> keys, Arbitrary<JsonNode> values) {
        return Arbitraries.oneOf(
                values.list().ofMaxSize(3).map(items -> NODES.arrayNode().addAll(items)),
                Arbitraries.maps(keys, values)
                        .ofMaxSize(3)
                        .map(members -> NODES.objectNode().setAll(members)));
    }
}
