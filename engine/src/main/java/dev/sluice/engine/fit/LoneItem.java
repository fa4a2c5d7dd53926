package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/** Puts one object in the list that was asked for. Never a string, which may itself list several things. */
final class LoneItem implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isObject() || shape.allows(JsonNodeType.OBJECT) || !shape.allows(JsonNodeType.ARRAY)) {
            return null;
        }
        Shape item = shape.item(0);
        if (!item.allows(JsonNodeType.OBJECT) || !hasDeclaredKey(value, item)) {
            return null;
        }
        fitter.note(ChangeKind.LIST_WRAPPED, place, null, TextNode.valueOf("[]"));
        return JsonNodeFactory.instance.arrayNode().add(value);
    }

    /** Whether the object could have been meant for the shape, and is not just some object that it allows. */
    static boolean resembles(JsonNode object, Shape shape) {
        return shape.mentioned().isEmpty() ? !object.isEmpty() : hasDeclaredKey(object, shape);
    }

    static boolean hasDeclaredKey(JsonNode object, Shape shape) {
        return object.propertyStream().anyMatch(member -> shape.mentioned().contains(Names.fold(member.getKey())));
    }
}
