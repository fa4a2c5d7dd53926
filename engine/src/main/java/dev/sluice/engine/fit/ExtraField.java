package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drops forbidden extra fields, where none of them can be a declared field under another name or a correction of one. */
final class ExtraField implements Repair {
    /** Shorter names stand inside unrelated words ("age" in "message"), so they must match a whole word. */
    private static final int DISTINCTIVE_LENGTH = 4;

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isObject()
                || !shape.isClosed()
                || fitter.isUnsure(value)
                || shape.declared().isEmpty()
                || !shape.hasExtraField(value)) {
            return null;
        }
        List<String> extras = value.propertyStream()
                .map(Map.Entry::getKey)
                .filter(shape::isExtra)
                .toList();
        if (!shape.declared().stream().allMatch(value::has)
                || extras.stream().anyMatch(key -> mayMatter(key, value.get(key), shape))) {
            return null;
        }
        extras.forEach(key -> fitter.note(ChangeKind.EXTRA_FIELD_DROPPED, place.member(key), value.get(key), null));
        return fitter.copyOf(value).remove(extras);
    }

    private static boolean mayMatter(String key, JsonNode content, Shape shape) {
        String folded = Names.fold(key);
        List<String> words = Names.words(key);
        return words.isEmpty()
                || shape.mentioned().stream().anyMatch(name -> isExtendedBy(name, folded, words))
                || holdsDeclaredKey(content, shape);
    }

    private static boolean isExtendedBy(String name, String folded, List<String> words) {
        if (name.length() >= DISTINCTIVE_LENGTH || name.chars().anyMatch(c -> c > 'z')) {
            return folded.contains(name);
        }
        return folded.equals(name) || words.contains(name) || words.contains(name + "s");
    }

    private static boolean holdsDeclaredKey(JsonNode content, Shape shape) {
        return LoneItem.hasDeclaredKey(content, shape)
                || content.valueStream().anyMatch(child -> holdsDeclaredKey(child, shape));
    }
}
