package dev.sluice.engine.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.Fixtures;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FidelityPropertiesTest {
    private static final Contract ORDER = Fixtures.contract("""
            {"type": "object", "additionalProperties": false, "required": ["buyer", "rows"], "properties": {
              "buyer": {"type": "string"},
              "rows": {"type": "array", "items": {"type": "object", "additionalProperties": false,
                "required": ["sku", "count"], "properties": {"sku": {"type": "string"}, "count": {"type": "integer"},
                                                             "gift": {"type": "boolean"}}}}}}""");

    @Property(seed = "4", tries = 400)
    void anOrderPassesInEveryNotationAndFailsAfterAnyChange(
            @ForAll long seed, @ForAll @IntRange(max = 4) int notation, @ForAll @IntRange(max = 5) int fault) {
        Random random = new Random(seed);
        ObjectNode order = order(2 + random.nextInt(4), random);
        Original original = original(write(order, notation));
        assertThat(Fidelity.check(original, order).errors()).isEmpty();

        ArrayNode rows = (ArrayNode) order.get("rows");
        int index = random.nextInt(rows.size());
        ObjectNode row = (ObjectNode) rows.get(index);
        ObjectNode next = (ObjectNode) rows.get((index + 1) % rows.size());
        switch (fault) {
            case 0 -> row.put("count", row.get("count").intValue() + 1);
            case 1 -> row.put("gift", !row.get("gift").booleanValue());
            case 2 -> row.set("sku", next.replace("sku", row.get("sku")));
            case 3 -> rows.remove(index);
            case 4 -> rows.add(row);
            default -> row.remove("gift");
        }
        assertThat(Fidelity.check(original, order).errors()).isNotEmpty();
    }

    @Test
    void tracesFiveThousandItemsInEveryNotation() {
        ObjectNode order = order(5_000, new Random(1));
        for (int notation = 0; notation <= 4; notation++) {
            assertThat(Fidelity.check(original(write(order, notation)), order).errors())
                    .isEmpty();
        }
    }

    @Test
    void givesUpOnAnObjectWhoseEveryKeyDiffers() {
        Contract map =
                Fixtures.contract("{\"required\": [\"all\"], \"properties\": {\"all\": {\"type\": \"object\"}}}");
        ObjectNode before = Fixtures.JACKSON.createObjectNode();
        ObjectNode after = Fixtures.JACKSON.createObjectNode();
        ObjectNode all = after.putObject("all");
        for (int i = 0; i < 5_000; i++) {
            before.put("a" + i, 1);
            all.put("b" + i, 1);
        }
        Original original = Fixtures.original(map, new Answer(before.toString(), Finish.FINISHED));

        assertThat(Fidelity.check(original, after).errors()).extracting("code").containsExactly("too_complex");
    }

    private static Original original(String text) {
        return Fixtures.original(ORDER, new Answer(text, Finish.FINISHED));
    }

    private static ObjectNode order(int size, Random random) {
        ObjectNode order = Fixtures.JACKSON.createObjectNode().put("buyer", "Shop " + random.nextInt(99));
        ArrayNode rows = order.putArray("rows");
        for (int i = 0; i < size; i++) {
            rows.addObject()
                    .put("sku", "k." + i)
                    .put("count", random.nextInt(3))
                    .put("gift", random.nextBoolean());
        }
        return order;
    }

    private static String write(JsonNode order, int notation) {
        List<String> layout = List.of(
                        List.of(
                                "{\"customer\": \"%s\", \"lines\": [",
                                "{\"sku\": \"%s\", \"qty\": %s, \"gift\": %s},", "]}"),
                        List.of("buyer: %s\nrows:\n", "  - sku: %s\n    count: %s\n    gift: %s\n", ""),
                        List.of("**Buyer**: %s\n\n### Rows\n", "- **%s**\n  - Count: %s\n  - Gift: %s\n", ""),
                        List.of("Buyer: %s\n\n| sku | count | gift |\n|-|-|-|\n", "| %s | %s | %s |\n", ""),
                        List.of("<order buyer=\"%s\">", "<row><sku>%s</sku><n>%s</n><gift>%s</gift></row>", "</order>"))
                .get(notation);
        StringBuilder text =
                new StringBuilder(layout.get(0).formatted(order.get("buyer").asText()));
        for (JsonNode row : order.get("rows")) {
            text.append(layout.get(1).formatted(row.get("sku").asText(), row.get("count"), row.get("gift")));
        }
        return text.append(layout.get(2)).toString();
    }
}
