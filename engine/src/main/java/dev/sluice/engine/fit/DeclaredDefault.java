package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/** Fills a missing required field with its declared default, unless an extra field may be the model's value for it. */
final class DeclaredDefault implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isObject() || (value.isEmpty() && place.depth() == 0)) {
            return null;
        }
        ObjectNode filled = null;
        for (String name : shape.required()) {
            JsonNode declared = value.has(name) ? null : shape.property(name).defaultValue();
            if (declared != null && !shape.hasExtraField(value)) {
                filled = filled == null ? fitter.copyOf(value) : filled;
                filled.set(name, declared);
                fitter.note(ChangeKind.DEFAULT_ADDED, place.member(name), null, declared);
            }
        }
        return filled;
    }
}
