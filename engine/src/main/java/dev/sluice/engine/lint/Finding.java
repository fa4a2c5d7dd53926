package dev.sluice.engine.lint;

import dev.sluice.engine.verdict.Coded;

/**
 * Something in a contract that is wrong, or could be better.
 *
 * @param place the file and the JSON pointer in it
 * @param code stable, in lower case
 */
public record Finding(Severity severity, String place, String code, String message, String remedy) {
    /** An error is a contract that does not do what it says. Advice is one that does, but is weak. */
    public enum Severity implements Coded {
        ERROR,
        ADVICE
    }

    static Finding error(String place, String code, String message, String remedy) {
        return new Finding(Severity.ERROR, place, code, message, remedy);
    }

    static Finding advice(String place, Advice kind, String message, String remedy) {
        return new Finding(Severity.ADVICE, place, kind.code(), message, remedy);
    }
}
