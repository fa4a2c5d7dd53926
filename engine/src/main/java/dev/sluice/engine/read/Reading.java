package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Change;
import java.util.List;
import java.util.Set;

/**
 * What the reader made of one stretch of text.
 *
 * @param value as much as could be read; to be trusted only when there are no faults
 * @param end the offset past the value, or where reading stopped
 * @param edits empty for strict JSON
 * @param unsureObjects by identity, the objects whose quotes, commas or brackets were repaired
 * @param stillOpen the brackets that were open where reading stopped, outermost first
 * @param allowance shared by all readings of one output
 */
public record Reading(
        JsonNode value,
        int start,
        int end,
        List<Change> edits,
        List<Fault> faults,
        Set<JsonNode> unsureObjects,
        String stillOpen,
        boolean endsInString,
        Allowance allowance) {

    public boolean isSound() {
        return faults.isEmpty();
    }

    public boolean has(Fault.Kind kind) {
        for (int i = 0; i < faults.size(); i++) {
            if (faults.get(i).kind() == kind) {
                return true;
            }
        }
        return false;
    }
}
