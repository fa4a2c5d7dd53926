package dev.sluice.engine.judge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.fit.Fitted;
import dev.sluice.engine.fit.Fitter;
import dev.sluice.engine.fit.Misplacement;
import dev.sluice.engine.read.Candidate;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One candidate before the contract.
 *
 * @param fitChanges what was done to the value that was read, to fit it to the schema
 * @param passes the value is the only reading of the candidate, and passes the schema
 */
public record Trial(
        Candidate candidate, JsonNode value, List<Change> fitChanges, boolean passes, Fitted.@Nullable Doubt doubt) {

    /** Judges a candidate as it was read. */
    public static Trial of(Candidate candidate, Contract contract) {
        Reading reading = candidate.reading();
        Fitted.Doubt doubt = reading.isSound() && !reading.edits().isEmpty()
                ? Misplacement.byClosedBrackets(reading, contract.shapes().root())
                : null;
        boolean passes = reading.isSound() && doubt == null && contract.accepts(reading.value());
        return new Trial(candidate, reading.value(), List.of(), passes, doubt);
    }

    /** Judges it again after the lossless steps, if it needs them. */
    public Trial fitted(Contract contract) {
        if (passes || doubt != null || !reading().isSound()) {
            return this;
        }
        Fitted fitted = Fitter.fit(reading(), contract.shapes().root(), contract.repairPolicy());
        boolean nowPasses = fitted.doubt() == null && !fitted.changes().isEmpty() && contract.accepts(fitted.value());
        return new Trial(candidate, fitted.value(), fitted.changes(), nowPasses, fitted.doubt());
    }

    public Reading reading() {
        return candidate.reading();
    }

    boolean isRepaired() {
        return !reading().edits().isEmpty() || !fitChanges.isEmpty();
    }

    /** Whether it is one object, where the document is a list of them. */
    boolean isLoneItem() {
        return reading().value().isObject()
                && value.isArray()
                && fitChanges.stream()
                        .anyMatch(change -> change.kind() == ChangeKind.LIST_WRAPPED
                                && change.pointer().isEmpty());
    }

    /** Whether the candidate was strict JSON as it stood. */
    boolean isStrict() {
        return reading().isSound() && reading().edits().stream().allMatch(edit -> edit.kind() == ChangeKind.LATEX_KEPT);
    }

    List<Change> repairs() {
        List<Change> repairs = new ArrayList<>(reading().edits());
        repairs.addAll(fitChanges);
        return repairs;
    }
}
