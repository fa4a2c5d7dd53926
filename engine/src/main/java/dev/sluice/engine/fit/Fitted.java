package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value after every lossless step that applied. It has yet to be validated.
 *
 * @param doubt why it must be held even if it is valid
 */
public record Fitted(
        JsonNode value, List<Change> changes, @Nullable Doubt doubt) {
    public record Doubt(Reason reason, Problem problem) {}
}
