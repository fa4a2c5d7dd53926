package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.read.Numbers;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/** Reads a number or a flag out of a string that is exactly one, and writes either into a string as it was spelled. */
final class ScalarType implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (value.isContainerNode() || value.isNull() || shape.allows(value.getNodeType())) {
            return null;
        }
        JsonNode converted = value.isTextual() ? fromText(value.textValue(), shape) : TextNode.valueOf(value.asText());
        if (converted == null || !shape.allows(converted.getNodeType())) {
            return null;
        }
        fitter.note(ChangeKind.TYPE_CONVERTED, place, value, converted);
        return converted;
    }

    private static @Nullable JsonNode fromText(String text, Shape shape) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return BooleanNode.valueOf(Boolean.parseBoolean(text));
        }
        JsonNode number = Numbers.parse(text);
        // In much of the world "1.000" is a thousand.
        return number != null && shape.wantsWholeNumber() && !number.isIntegralNumber() ? null : number;
    }
}
