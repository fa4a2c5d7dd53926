package dev.sluice.engine.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffPropertyTest {
    private static final long SEED = 20_270_104;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> SCALARS =
            List.of("null", "true", "0", "1", "2", "3", "-1", "1.5", "2.0", "\"\"", "\"a\"", "\"b\"", "\"abc\"");
    private static final List<String> TYPES = List.of("null", "integer", "number", "string", "array", "object");
    private static final List<String> FIELDS = List.of("a", "b", "c");
    private static final List<String> LIMITS = List.of(
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "minProperties",
            "maxProperties");

    private final Random random = new Random(SEED);

    @Test
    void whatPassesACompatibleVersionPassesTheOldOne() throws IOException {
        List<JsonNode> documents = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            documents.add(JSON.readTree(document(2)));
        }
        documents = documents.stream().distinct().toList();
        int compatible = 0;
        int breaking = 0;
        for (int round = 0; round < Integer.getInteger("diff.rounds", 2_000); round++) {
            List<ObjectNode> places = new ArrayList<>();
            ObjectNode schema = schema(2, false, places);
            Contract before = contract(schema);
            assertThat(ContractDiff.of(before, contract(schema)))
                    .as("%s against itself", schema)
                    .isEqualTo(new ContractDiff(List.of(), List.of()));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                edit(pick(places));
            }
            Contract after = contract(schema);
            for (List<Contract> pair : List.of(List.of(before, after), List.of(after, before))) {
                Contract older = pair.get(0);
                Contract newer = pair.get(1);
                if (ContractDiff.of(older, newer).breaking().isEmpty()) {
                    compatible++;
                    assertThat(documents.stream().filter(json -> newer.accepts(json) && !older.accepts(json)))
                            .as(
                                    "seed %s, old %s, new %s",
                                    SEED, older.root().json(), newer.root().json())
                            .isEmpty();
                } else {
                    breaking++;
                }
            }
        }
        assertThat(compatible).isGreaterThan(1_000);
        assertThat(breaking).isGreaterThan(500);
    }

    private static Contract contract(JsonNode schema) {
        return Contract.of(new ContractId("sample", "v1"), schema.toString());
    }

    private void edit(ObjectNode place) throws IOException {
        if (!place.isEmpty() && random.nextBoolean()) {
            place.remove(pick(place.propertyStream().map(Map.Entry::getKey).toList()));
        } else {
            addKeyword(place, 1, false, new ArrayList<>());
        }
    }

    /** Only a member may refer to the root, or validation would never end. */
    private ObjectNode schema(int depth, boolean member, List<ObjectNode> places) throws IOException {
        ObjectNode schema = JSON.createObjectNode();
        places.add(schema);
        for (int count = 1 + random.nextInt(depth + 2); count > 0; count--) {
            addKeyword(schema, depth, member, places);
        }
        return schema;
    }

    private void addKeyword(ObjectNode schema, int depth, boolean member, List<ObjectNode> places) throws IOException {
        int below = depth - 1;
        switch (random.nextInt(depth == 0 ? 9 : 19)) {
            case 0 -> schema.put("type", pick(TYPES));
            case 1 -> schema.putArray("type").add(pick(TYPES)).add("boolean");
            case 2 -> schema.put(pick(LIMITS), random.nextInt(3));
            case 3 -> schema.set("enum", JSON.readTree("[" + pick(SCALARS) + ", " + pick(SCALARS) + "]"));
            case 4 -> schema.putArray("required").add(pick(FIELDS));
            case 5 -> schema.put(pick(List.of("additionalProperties", "unevaluatedProperties", "items")), false);
            case 6 -> schema.put("multipleOf", pick(List.of(0.5, 1.0, 2.0)));
            case 7 -> schema.put("uniqueItems", random.nextBoolean());
            case 8 -> schema.put(member ? "$ref" : "pattern", member ? "#" : pick(List.of("^a", "c$")));
            case 9, 10, 11 -> schema.withObjectProperty("properties").set(pick(FIELDS), schema(below, true, places));
            case 12 ->
                schema.set(
                        pick(List.of("items", "additionalProperties", "unevaluatedProperties", "contains")),
                        schema(below, true, places));
            case 13, 14, 15 ->
                schema.putArray(pick(List.of("anyOf", "oneOf", "allOf", "prefixItems")))
                        .add(schema(below, member, places))
                        .add(schema(below, member, places));
            case 16 -> schema.set("not", schema(below, member, places));
            case 17 ->
                schema.putObject("patternProperties").set(pick(List.of("^a", "[bc]")), schema(below, true, places));
            default -> {
                schema.set("if", schema(below, member, places));
                schema.set(pick(List.of("then", "else")), schema(below, member, places));
            }
        }
    }

    private String document(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick(SCALARS);
            case 1 ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(index -> document(depth - 1))
                        .collect(Collectors.joining(",", "[", "]"));
            default ->
                Stream.of("a", "b", "c", "ab")
                        .filter(name -> random.nextInt(3) == 0)
                        .map(name -> "\"" + name + "\":" + document(depth - 1))
                        .collect(Collectors.joining(",", "{", "}"));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
