package dev.sluice.engine.rules;

import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;

/** A problem, and the reason for which it holds an answer. */
record Finding(Reason reason, Problem problem) {
    static Finding of(Reason reason, String pointer, String message) {
        return new Finding(reason, new Problem(reason.code(), pointer, message));
    }
}
