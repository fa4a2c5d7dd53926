package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Whether a repair model's reply says exactly what the original said. Pure, and safe to call from any thread. */
public final class Fidelity {
    private static final int MAX_ERRORS = 100;

    /**
     * What the check found.
     *
     * @param errors empty exactly when the reply is faithful
     * @param changes what lies between the original text and a faithful reply
     */
    public record Result(List<Problem> errors, List<Change> changes) {}

    private Fidelity() {}

    /** The reply must already pass the schema of the original's contract. */
    public static Result check(Original original, JsonNode reply) {
        Result asWritten = check(original, original.readings(), original.changes(), reply);
        if (asWritten.errors().isEmpty()) {
            return asWritten;
        }
        List<Change> changes = new ArrayList<>(original.changes());
        if (changes.stream().noneMatch(change -> change.kind() == ChangeKind.REFORMATTED)) {
            changes.add(Original.reformatted(
                    JsonValues.write(original.readings().iterator().next())));
        }
        List<JsonNode> others = original.inOtherLayouts();
        Result rearranged = others.isEmpty() ? asWritten : check(original, others, changes, reply);
        return rearranged.errors().size() < asWritten.errors().size() ? rearranged : asWritten;
    }

    private static Result check(Original original, Iterable<JsonNode> readings, List<Change> changes, JsonNode reply) {
        List<Problem> fewest = List.of();
        for (JsonNode reading : readings) {
            Findings findings;
            try {
                findings = new Comparison(original.contract(), original.length()).roots(reading, reply);
            } catch (Comparison.TooMuchWork e) {
                String message = "the reply differs from the original in too many ways to trace its values";
                return new Result(List.of(new Problem(Reason.TOO_COMPLEX.code(), "", message)), List.of());
            }
            if (findings.isFaithful()) {
                return new Result(
                        List.of(),
                        Stream.concat(changes.stream(), findings.changes().stream())
                                .toList());
            } else if (fewest.isEmpty() || findings.errors().size() < fewest.size()) {
                fewest = findings.errors();
            }
        }
        return new Result(fewest.stream().limit(MAX_ERRORS).toList(), List.of());
    }
}
