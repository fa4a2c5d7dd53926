package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import dev.sluice.engine.regex.DeepStack;
import dev.sluice.engine.regex.TooComplexException;
import dev.sluice.engine.schema.SchemaFile;
import dev.sluice.engine.verdict.Problem;
import java.util.List;
import java.util.Set;

/** Validates against one compiled schema. What cannot be judged within the limits fails. Safe to share. */
public final class Validator {
    /** Steps into a schema, of a few stack frames each, that any thread has room for. */
    private static final int DEPTH_ON_ANY_STACK = 400;

    private static final int DEPTH_ON_DEEP_STACK = 20_000;

    /** Whether {@code unevaluated*} needs to know which keywords have seen which members. */
    final boolean tracksEvaluation;

    /** Whether a subschema's effect can depend on the way by which it was reached. */
    final boolean dependsOnRoute;

    private final boolean matchesNames;
    private final Schema schema;

    Validator(Schema schema, SchemaFile file) {
        this.schema = schema;
        tracksEvaluation = file.reaches(Set.of("unevaluatedProperties", "unevaluatedItems"));
        dependsOnRoute = tracksEvaluation || file.reaches(Set.of("$dynamicRef", "$recursiveRef"));
        matchesNames = file.reaches(Set.of("patternProperties"));
    }

    public boolean accepts(JsonNode value) {
        try {
            return errors(value, true).isEmpty();
        } catch (TooComplexException e) {
            return false;
        }
    }

    /** Empty exactly when the value is {@linkplain #accepts accepted}. */
    public List<Problem> problems(JsonNode value) {
        try {
            return Problems.of(errors(value, false));
        } catch (TooComplexException e) {
            // Explaining takes more work than judging, so it may be only the explanation that ran out.
            return accepts(value)
                    ? List.of()
                    : List.of(new Problem(
                            "too_complex",
                            "",
                            "the document could not be checked within the limits on patterns, unions and nesting"));
        }
    }

    private List<Error> errors(JsonNode value, boolean quiet) {
        try {
            return run(value, quiet, DEPTH_ON_ANY_STACK);
        } catch (Run.TooDeepException shallow) {
            try {
                return DeepStack.call(() -> run(value, quiet, DEPTH_ON_DEEP_STACK));
            } catch (Run.TooDeepException deep) {
                throw new TooComplexException();
            }
        }
    }

    private List<Error> run(JsonNode value, boolean quiet, int maxDepth) {
        Run run = new Run(this, value, quiet, maxDepth);
        if (matchesNames) {
            Run.NAME_BUDGET.set(run.patternBudget);
        }
        schema.validate(run, value);
        return run.getErrors();
    }
}
