package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a string the case of the one enum member that it spells. */
final class EnumCase implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isTextual() || shape.members().isEmpty() || shape.members().contains(value)) {
            return null;
        }
        String text = value.textValue().replace("\\_", "_");
        List<JsonNode> matches = shape.members().stream()
                .filter(member -> text.equalsIgnoreCase(member.textValue()))
                .toList();
        if (matches.size() > 1) {
            fitter.doubt(Reason.AMBIGUOUS, "ambiguous_fit", place, "differs only in case from each of " + matches);
        }
        if (matches.size() != 1) {
            return null;
        }
        fitter.note(ChangeKind.ENUM_CASE, place, value, matches.get(0));
        return matches.get(0);
    }
}
