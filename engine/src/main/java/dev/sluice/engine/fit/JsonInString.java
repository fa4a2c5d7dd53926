package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import org.jspecify.annotations.Nullable;

/** Reads an object or a list that was written inside a string. */
final class JsonInString implements Repair {

    @Override
    public @Nullable JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter) {
        if (!value.isTextual() || shape.allows(JsonNodeType.STRING)) {
            return null;
        }
        if (!shape.allows(JsonNodeType.OBJECT) && !shape.allows(JsonNodeType.ARRAY)) {
            return null;
        }
        Reading reading = Reader.readWhole(
                value.textValue(), fitter.policy().guards(RepairPolicy.Guard.LATEX), fitter.allowance());
        if (!reading.isSound() || !reading.value().isContainerNode()) {
            return null;
        }
        fitter.distrust(reading);
        fitter.note(ChangeKind.STRING_DECODED, place, TextNode.valueOf(JsonValues.excerpt(value.textValue())), null);
        String pointer = place.pointer();
        for (Change edit : reading.edits()) {
            fitter.note(new Change(edit.kind(), pointer + edit.pointer(), edit.before(), edit.after()));
        }
        return reading.value();
    }
}
