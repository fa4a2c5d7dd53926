package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Renames a key to the absent field that it spells, or for which the contract declares it an alias. */
final class KeySpelling implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isObject() || !shape.hasExtraField(value)) {
            return null;
        }
        Map<String, String> aliases = fitter.policy().keyAliases();
        Map<String, String> claimedBy = new HashMap<>();
        ObjectNode renamed = fitter.successorOf(value);
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            String key = member.getKey();
            List<String> meant = shape.isExtra(key) ? shape.spellingsOf(aliases.getOrDefault(key, key)) : List.of();
            String name = meant.size() == 1 ? meant.get(0) : key;
            if (meant.size() > 1 || (!meant.isEmpty() && (value.has(name) || claimedBy.put(name, key) != null))) {
                fitter.doubt(
                        Reason.AMBIGUOUS, "ambiguous_fit", place.member(key), "competes with another key for " + meant);
                name = key;
            } else if (!meant.isEmpty()) {
                ChangeKind kind = aliases.containsKey(key) ? ChangeKind.ALIAS_APPLIED : ChangeKind.KEY_RENAMED;
                fitter.note(kind, place.member(name), TextNode.valueOf(key), TextNode.valueOf(name));
            }
            renamed.set(name, member.getValue());
        }
        return renamed;
    }
}
