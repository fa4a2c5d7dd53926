package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.CelSourceLocation;
import dev.cel.common.CelValidationException;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.sluice.engine.regex.TooComplexException;

/**
 * A compiled CEL expression over {@code payload} and {@code event}. Safe to share.
 *
 * <p>cel-java parses it, and supplies the rarer functions. Operators and loops run here, on the JSON tree, because that
 * library computes in doubles, where 0.1 + 0.2 is not 0.3 and two long ids are equal, and meters only iterations.
 */
public final class Condition {
    private static final CelParser PARSER = CelParserFactory.standardCelParserBuilder()
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .build();

    private final String source;
    private final Term term;

    private Condition(String source, Term term) {
        this.source = source;
        this.term = term;
    }

    /** Compiles an expression.
     *
     * @throws IllegalArgumentException saying what is wrong with the expression */
    public static Condition compile(String source) {
        try {
            return new Condition(
                    source, new Terms(source).of(PARSER.parse(source).getAst().getExpr()));
        } catch (CelValidationException e) {
            CelSourceLocation at = e.getErrors().get(0).getSourceLocation();
            throw new IllegalArgumentException(
                    "not valid CEL at column " + (at.getColumn() + 1) + ": "
                            + e.getErrors().get(0).getMessage(),
                    e);
        }
    }

    public String source() {
        return source;
    }

    /** Whether it is true.
     *
     * @throws EvaluationException if it is neither true nor false */
    public boolean holds(JsonNode payload, EventView event) {
        try {
            return Operators.truth(term.in(new Scope(payload, event)));
        } catch (TooComplexException e) {
            throw new EvaluationException("it takes more than " + Scope.MAX_STEPS + " steps");
        }
    }

    @Override
    public String toString() {
        return source;
    }
}
