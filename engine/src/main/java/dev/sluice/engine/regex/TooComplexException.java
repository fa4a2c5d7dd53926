package dev.sluice.engine.regex;

/** A check was given up, so its answer is unknown. Not a "no": a negation must not turn it into a "yes". */
public final class TooComplexException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooComplexException() {
        super(null, null, false, false);
    }
}
