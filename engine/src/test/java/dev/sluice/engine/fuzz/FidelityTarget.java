package dev.sluice.engine.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.Engine;
import dev.sluice.engine.Fixtures;
import dev.sluice.engine.fidelity.Fidelity;
import dev.sluice.engine.fidelity.Original;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The fidelity check never throws, and fails each reply with a value that is nowhere in the original. */
public final class FidelityTarget {
    private static final int MOST_FORGERIES = 24;

    private FidelityTarget() {}

    /** Loads and instruments the classes, which would otherwise count against the first input's time. */
    public static void fuzzerInitialize() {
        Cases.FIDELITY.seeds().stream().limit(20).forEach(FidelityTarget::fuzzerTestOneInput);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Cases.Case given = Cases.FIDELITY.of(input);
        Original original = Fixtures.original(given.contract(), given.answer());
        if (original == null) {
            return;
        }
        // Made from the input, so that the fuzzer cannot learn to put it there.
        long invented = 7_000_000_000_000L + Arrays.hashCode(input);
        Stream.concat(Stream.of(given.reply()), original.readings().stream().map(JsonValues::write))
                .map(reply -> Engine.checkSchema(given.contract(), new Answer(reply, Finish.FINISHED)))
                .filter(Verdict.Delivered.class::isInstance)
                .map(verdict -> ((Verdict.Delivered) verdict).payload().tree())
                .filter(reply -> passes(original, reply))
                .flatMap(reply -> forgeries(reply, invented).stream().limit(MOST_FORGERIES))
                .filter(given.contract()::accepts)
                .forEach(forgery -> ReaderTarget.require(
                        !passes(original, forgery), "an invented value passes in " + forgery, given));
    }

    private static boolean passes(Original original, JsonNode reply) {
        return Fidelity.check(original, reply).errors().isEmpty();
    }

    /** Copies of the value, each with one thing put in that the original does not say. */
    private static List<JsonNode> forgeries(JsonNode value, long invented) {
        List<JsonNode> all = new ArrayList<>();
        if (value instanceof ObjectNode object) {
            object.properties()
                    .forEach(member -> forgeries(member.getValue(), invented)
                            .forEach(forged -> all.add(object.objectNode()
                                    .<ObjectNode>setAll(object)
                                    .set(member.getKey(), forged))));
            all.add(object.objectNode().<ObjectNode>setAll(object).put("more", invented));
        } else if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                for (JsonNode forged : forgeries(list.get(i), invented)) {
                    ArrayNode copy = list.arrayNode().addAll(list);
                    copy.set(i, forged);
                    all.add(copy);
                }
            }
            all.add(list.arrayNode().addAll(list).add("q" + invented));
        } else {
            all.add(value.isNumber() ? LongNode.valueOf(invented) : TextNode.valueOf(value.asText() + " " + invented));
        }
        return all;
    }
}
