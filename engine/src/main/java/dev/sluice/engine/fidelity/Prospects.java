package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the documents that no faithful reply can make valid, since a value would have to change or be made up. */
final class Prospects {
    private static final Set<String> BAD_VALUE = Set.of(
            "enum",
            "minimum",
            "maximum",
            "exclusive_minimum",
            "exclusive_maximum",
            "multiple_of",
            "min_length",
            "pattern",
            "format",
            "max_items",
            "unique_items");

    private boolean hasSpareValue;
    private boolean lacksValue;

    private Prospects() {}

    static boolean areNil(JsonNode document, Contract contract, List<Problem> errors) {
        if (errors.stream().anyMatch(error -> isBadValue(error, document))) {
            return true;
        }
        Prospects prospects = new Prospects();
        prospects.survey(document, contract.shapes().root());
        return prospects.lacksValue
                && !prospects.hasSpareValue
                && errors.stream().allMatch(error -> error.code().equals("required"));
    }

    /** An object in the place of an enum may hold the value, and a text with a space may be two values. */
    private static boolean isBadValue(Problem error, JsonNode document) {
        JsonNode value = document.at(error.pointer());
        return BAD_VALUE.contains(error.code())
                && !value.isObject()
                && (value.isArray() == error.code().endsWith("_items"))
                && !value.asText().contains(" ");
    }

    private void survey(JsonNode value, Shape shape) {
        if (value.isContainerNode() && !shape.branches().isEmpty()) {
            hasSpareValue = true;
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                survey(value.get(i), shape.item(i));
            }
        } else if (value.isObject()) {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                hasSpareValue |= shape.isExtra(member.getKey());
                survey(member.getValue(), shape.property(member.getKey()));
            }
            for (String name : shape.required()) {
                Shape field = shape.property(name);
                lacksValue |= !value.has(name) && !field.allows(JsonNodeType.NULL) && field.defaultValue() == null;
            }
        }
    }
}
