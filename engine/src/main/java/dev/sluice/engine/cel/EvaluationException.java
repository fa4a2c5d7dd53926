package dev.sluice.engine.cel;

/** An expression has no value: a field is missing, or a type is wrong. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    EvaluationException(String message) {
        super(message, null, false, false);
    }
}
