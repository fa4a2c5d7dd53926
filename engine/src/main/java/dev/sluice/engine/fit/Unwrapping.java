package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes an object or a list out of a list of one, or from under a sole wrapper key. Never a scalar. */
final class Unwrapping implements Repair {
    /** A key with one of these words says that what it holds is not the answer. */
    private static final Set<String> DISOWNING = Set.of(
            "error",
            "errors",
            "example",
            "examples",
            "sample",
            "template",
            "schema",
            "not",
            "no",
            "never",
            "exclude",
            "excluded",
            "except",
            "rejected",
            "denied",
            "invalid",
            "skip",
            "skipped");

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!shape.allows(JsonNodeType.OBJECT) && !shape.allows(JsonNodeType.ARRAY)) {
            return null;
        }
        JsonNode inner = value;
        int wrappers = 0;
        while (inner.size() == 1 && inner.iterator().next().isContainerNode() && isWrapper(inner, shape)) {
            inner = inner.iterator().next();
            wrappers++;
        }
        if (wrappers == 0 || (inner.isObject() && !LoneItem.resembles(inner, objectShape(shape)))) {
            return null;
        }
        JsonNode wrapper = value;
        for (int i = 0; i < wrappers; i++) {
            if (wrapper.isArray()) {
                fitter.note(ChangeKind.LIST_UNWRAPPED, place, TextNode.valueOf("[]"), null);
            } else {
                String key = wrapper.fieldNames().next();
                fitter.note(ChangeKind.WRAPPER_REMOVED, place, TextNode.valueOf(key), null);
            }
            wrapper = wrapper.iterator().next();
        }
        return inner;
    }

    private static boolean isWrapper(JsonNode container, Shape shape) {
        if (container.isArray()) {
            return !shape.allows(JsonNodeType.ARRAY)
                    || (container.get(0).isArray() && !shape.item(0).allows(JsonNodeType.ARRAY));
        }
        // Where any name is allowed, the key may be data.
        Shape object = objectShape(shape);
        boolean keyMayBeData =
                object.allows(JsonNodeType.OBJECT) && object.mentioned().isEmpty();
        boolean passesAsItIs = shape.allows(JsonNodeType.OBJECT)
                && !shape.isClosed()
                && shape.required().isEmpty();
        return !keyMayBeData
                && Names.isPlain(container.fieldNames().next())
                && !passesAsItIs
                && !LoneItem.hasDeclaredKey(container, object)
                && Collections.disjoint(Names.words(container.fieldNames().next()), DISOWNING);
    }

    private static Shape objectShape(Shape shape) {
        return shape.allows(JsonNodeType.OBJECT) ? shape : shape.item(0);
    }
}
