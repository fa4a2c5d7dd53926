package dev.sluice.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.rules.Rulebook;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Step;
import dev.sluice.engine.verdict.Verdict;
import java.time.Instant;
import java.util.List;

/** The way into the engine. Pure, and safe to call from any thread. */
public final class Engine {
    private Engine() {}

    /** Cleans, parses, validates and, where needed, repairs an answer, and applies its contract's policy. */
    public static Verdict check(Accepted response, Instant now) {
        return Rulebook.apply(response, checkSchema(response.contract(), response.answer()), now);
    }

    /** The same for an answer with no event and no time: rules see no model or context, and no sunset is judged. */
    public static Verdict check(Contract contract, Answer answer) {
        Verdict verdict = checkSchema(contract, answer);
        return contract.policy().judgesPayloads()
                ? Rulebook.apply(Accepted.bare(contract, answer), verdict, null)
                : verdict;
    }

    /** The stages up to the schema. What this delivers has not met the rules or the action policy yet. */
    public static Verdict checkSchema(Contract contract, Answer answer) {
        return new Inspection(contract, answer)
                .clean()
                .parse()
                .validate()
                .repair()
                .bySchema();
    }

    /**
     * Judges a payload that a reviewer approves, edited or not, by the whole contract. The approval satisfies rules
     * that ask for review, actions that need approval and a passed sunset, and nothing else. Nothing is repaired.
     *
     * @return what forbids the approval; empty if the payload may be delivered
     */
    public static List<Problem> checkApproval(Accepted response, JsonNode payload) {
        return Rulebook.problems(response, payload, true);
    }

    /** Checks an answer, and tells a person what each stage found, changed or refused. */
    public static List<Step> explain(Accepted response, Instant now) {
        return Explanation.of(response, now);
    }

    /** The same for an answer with no event and no time. */
    public static List<Step> explain(Contract contract, Answer answer) {
        return Explanation.of(Accepted.bare(contract, answer), null);
    }
}
