package dev.sluice.engine.fuzz;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.Engine;
import dev.sluice.engine.Fixtures;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.Optional;

/** The engine never throws, delivers only strict JSON that passes the contract, and leaves a valid document alone. */
public final class ReaderTarget {
    private ReaderTarget() {}

    /** Loads and instruments the classes, which would otherwise count against the first input's time. */
    public static void fuzzerInitialize() {
        Cases.READER.seeds().stream().limit(20).forEach(ReaderTarget::fuzzerTestOneInput);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Cases.Case given = Cases.READER.of(input);
        Verdict verdict = Engine.check(given.contract(), given.answer());
        Optional<JsonNode> valid = strict(given.answer().text()).filter(given.contract()::accepts);
        if (verdict instanceof Verdict.Delivered delivered) {
            JsonNode payload = strict(delivered.payload().json())
                    .orElseThrow(() -> new AssertionError("the payload is not strict JSON" + given));
            require(given.contract().accepts(payload), "the payload fails the contract", given);
            require(JsonValues.same(payload, delivered.payload().tree()), "the text is not what was checked", given);
            boolean keptLatex = verdict.changes().stream().anyMatch(change -> change.kind() == ChangeKind.LATEX_KEPT);
            if (valid.isPresent() && !keptLatex) {
                require(valid.get().equals(payload), "a valid document was changed", given);
                require(delivered.route() == Route.CLEAN, "a valid document counts as repaired", given);
            }
        } else if (verdict instanceof Verdict.Held held) {
            require(!held.errors().isEmpty(), "held with no error", given);
            require(valid.isEmpty() || held.reason() != Reason.SCHEMA, "a valid document fails the schema", given);
        }
    }

    static Optional<JsonNode> strict(String text) {
        try {
            return Optional.of(Fixtures.JACKSON.readTree(text)).filter(value -> !value.isMissingNode());
        } catch (JsonProcessingException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    static void require(boolean holds, String otherwise, Object given) {
        if (!holds) {
            throw new AssertionError(otherwise + given);
        }
    }
}
