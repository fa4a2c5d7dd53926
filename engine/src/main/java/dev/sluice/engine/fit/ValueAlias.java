package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a string by the value that the contract declares for it: the only way a value is ever translated. */
final class ValueAlias implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        Map<String, Map<String, JsonNode>> aliases = fitter.policy().valueAliases();
        if (aliases.isEmpty() || !value.isTextual()) {
            return null;
        }
        JsonNode meant = aliases.getOrDefault(place.pattern(), Map.of()).get(value.textValue());
        if (meant == null || shape.accepts(value)) {
            return null;
        }
        fitter.note(ChangeKind.ALIAS_APPLIED, place, value, meant);
        return meant;
    }
}
