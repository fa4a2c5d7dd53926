package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads null as absence in an optional field that cannot be null, which is how constrained output leaves one out. */
final class OptionalNull implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        ObjectNode without = null;
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            String key = member.getKey();
            if (member.getValue().isNull()
                    && shape.declared().contains(key)
                    && !shape.required().contains(key)
                    && !shape.property(key).accepts(member.getValue())) {
                without = without == null ? fitter.copyOf(value) : without;
                without.remove(key);
                fitter.note(ChangeKind.NULL_DROPPED, place.member(key), member.getValue(), null);
            }
        }
        return without;
    }
}
