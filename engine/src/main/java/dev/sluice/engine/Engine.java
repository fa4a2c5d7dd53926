package dev.sluice.engine;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Step;
import dev.sluice.engine.verdict.Verdict;
import java.util.List;

/** The way into the engine. Pure, and safe to call from any thread. */
public final class Engine {
    private Engine() {}

    /** Cleans, parses, validates and, where needed, repairs an answer. */
    public static Verdict check(Contract contract, Answer answer) {
        return new Inspection(contract, answer).clean().parse().validate().repair();
    }

    /** Does the same, and tells a person what each stage found, changed or refused. */
    public static List<Step> explain(Contract contract, Answer answer) {
        return Explanation.of(contract, answer);
    }
}
