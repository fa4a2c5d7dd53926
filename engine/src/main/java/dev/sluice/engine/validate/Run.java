package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.regex.Budget;
import dev.sluice.engine.regex.TooComplexException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of one validation. It is quiet while only a yes or a no is wanted: rules then build no error, and do
 * nothing once the branch that they are in has failed. networknt reports each step here, so the limits live here too.
 */
final class Run extends ExecutionContext {
    /** Stands for an error whose details nobody will read. */
    static final Error UNTOLD = Error.builder().build();

    /** Errors kept with their details: more than are listed, since repeats are merged. */
    private static final int MAX_TOLD = 1000;

    private static final long BASE_STEPS = 1_000_000;
    private static final long STEPS_PER_VALUE = 500;
    private static final long MAX_STEPS = 100_000_000;
    private static final long BASE_PATTERN_READS = 10_000_000;

    /** Remembering verdicts costs more than it saves until a validation has gone on for this long. */
    private static final long STEPS_BEFORE_REMEMBERING = 5_000;

    private static final ExecutionConfig CONFIG = ExecutionConfig.builder().build();

    /** networknt matches property names with no context at hand, so their patterns find the budget here. */
    static final ThreadLocal<Budget> NAME_BUDGET = new ThreadLocal<>();

    /** The run went deeper than its thread's stack is trusted to allow. */
    static final class TooDeepException extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooDeepException() {
            super(null, null, false, false);
        }
    }

    final Budget patternBudget = new Budget(BASE_PATTERN_READS);
    final Validator validator;
    boolean quiet;

    private final JsonNode document;
    private final int maxDepth;
    private final boolean tracksPaths;
    private @Nullable Map<Schema, Map<JsonNode, Boolean>> verdicts;
    private long maxSteps = BASE_STEPS;
    private long steps;
    private int depth;

    Run(Validator validator, JsonNode document, boolean quiet, int maxDepth) {
        super(CONFIG);
        this.validator = validator;
        this.document = document;
        this.quiet = quiet;
        this.maxDepth = maxDepth;
        this.tracksPaths = validator.tracksEvaluation;
    }

    boolean isDecided() {
        return quiet && !getErrors().isEmpty();
    }

    /** Tries a schema quietly, leaving no error behind. */
    boolean passes(Schema schema, JsonNode value, NodePath at) {
        List<Error> outerErrors = getErrors();
        boolean outerQuiet = quiet;
        List<Error> errors = new ArrayList<>();
        setErrors(errors);
        quiet = true;
        schema.validate(this, value, document, at);
        quiet = outerQuiet;
        setErrors(outerErrors);
        return errors.isEmpty();
    }

    /** Applies a reference's target. Remembered verdicts keep recursive unions from taking exponential time. */
    void follow(Schema target, JsonNode value, NodePath at) {
        if (steps < STEPS_BEFORE_REMEMBERING || !value.isContainerNode() || validator.dependsOnRoute) {
            target.validate(this, value, document, at);
            return;
        }
        if (verdicts == null) {
            verdicts = new HashMap<>();
        }
        Map<JsonNode, Boolean> known = verdicts.computeIfAbsent(target, unused -> new IdentityHashMap<>());
        Boolean passed = known.get(value);
        if (passed == null || (!passed && !quiet)) {
            int before = getErrors().size();
            target.validate(this, value, document, at);
            known.put(value, getErrors().size() == before);
        } else if (!passed) {
            addError(UNTOLD);
        }
    }

    void fail(String keyword, JsonNode rule, JsonNode value, NodePath at) {
        addError(
                isTelling()
                        ? Error.builder()
                                .keyword(keyword)
                                .schemaNode(rule)
                                .instanceNode(value)
                                .instanceLocation(at)
                                .build()
                        : UNTOLD);
    }

    @Override
    public void addError(Error error) {
        getErrors().add(isTelling() ? error : UNTOLD);
    }

    private boolean isTelling() {
        return !quiet && getErrors().size() < MAX_TOLD;
    }

    @Override
    public void evaluationPathAddLast(String token) {
        enter();
        if (tracksPaths) {
            super.evaluationPathAddLast(token);
        }
    }

    @Override
    public void evaluationPathAddLast(int token) {
        enter();
        if (tracksPaths) {
            super.evaluationPathAddLast(token);
        }
    }

    @Override
    public void evaluationPathRemoveLast() {
        depth--;
        if (tracksPaths) {
            super.evaluationPathRemoveLast();
        }
    }

    private void enter() {
        if (++depth > maxDepth) {
            throw new TooDeepException();
        }
        spend(1);
    }

    /** Counts steps, of which each keyword is one. */
    void spend(int count) {
        steps += count;
        if (steps > maxSteps) {
            // Few runs get this far, so the document is measured only now.
            maxSteps = Math.min(BASE_STEPS + STEPS_PER_VALUE * countValues(document), MAX_STEPS);
            if (steps > maxSteps) {
                throw new TooComplexException();
            }
        }
    }

    private static long countValues(JsonNode value) {
        long count = 1;
        for (JsonNode member : value) {
            count += countValues(member);
        }
        return count;
    }
}
