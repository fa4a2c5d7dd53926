package dev.sluice.engine;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.judge.Trial;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.rules.Rulebook;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Step;
import dev.sluice.engine.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the stages on an answer and tells what each one found, changed or refused. */
final class Explanation {
    private static final int CANDIDATES_TOLD = 10;

    private final List<Step> steps = new ArrayList<>();
    private final Contract contract;
    private final String text;

    private Explanation(Contract contract, String text) {
        this.contract = contract;
        this.text = text;
    }

    static List<Step> of(Accepted response, @Nullable Instant now) {
        Contract contract = response.contract();
        Answer answer = response.answer();
        Inspection inspection = new Inspection(contract, answer).clean().parse().validate();
        List<Trial> asRead = List.copyOf(inspection.trials());
        Verdict verdict = Rulebook.apply(response, inspection.repair().bySchema(), now);
        Explanation explanation = new Explanation(contract, answer.text());
        explanation.clean(verdict);
        explanation.candidates(asRead, inspection.trials());
        if (inspection.bySchema() instanceof Verdict.Delivered) {
            explanation.rules(verdict);
        }
        explanation.verdict(verdict);
        return explanation.steps;
    }

    private void clean(Verdict verdict) {
        verdict.changes().stream()
                .filter(change -> change.kind().isCleaning())
                .forEach(change -> tell("clean", change.describe()));
        if (steps.isEmpty()) {
            tell("clean", "nothing to remove");
        }
    }

    private void candidates(List<Trial> asRead, List<Trial> fitted) {
        if (asRead.isEmpty()) {
            tell("parse", "no candidate found");
        }
        for (int i = 0; i < Math.min(asRead.size(), CANDIDATES_TOLD); i++) {
            candidate(asRead.size() == 1 ? "the candidate" : "candidate " + (i + 1), asRead.get(i), fitted.get(i));
        }
        if (asRead.size() > CANDIDATES_TOLD) {
            tell("parse", "and " + (asRead.size() - CANDIDATES_TOLD) + " more candidates");
        }
    }

    private void candidate(String name, Trial asRead, Trial fitted) {
        Reading reading = asRead.reading();
        String state = !reading.isSound()
                ? "cannot be read"
                : reading.edits().isEmpty() ? "is strict JSON" : "can be read with edits";
        String found = JsonValues.excerpt(
                        text, reading.start(), asRead.candidate().end())
                .replaceAll("\\s+", " ");
        tell("parse", name + " " + state + (asRead.candidate().draft() ? ", within reasoning: " : ": ") + found);
        reading.edits().forEach(edit -> tell("parse", edit.describe()));
        reading.faults().forEach(fault -> tell("parse", fault.describe(text).message()));
        if (!reading.isSound()) {
            return;
        }
        tell("validate", name + (asRead.passes() ? " passes " : " fails ") + contract.id());
        if (!asRead.passes()) {
            contract.problems(reading.value()).forEach(problem -> tell("validate", problem.message()));
            fitted.fitChanges().forEach(change -> tell("repair", change.describe()));
            tell("repair", fitted.passes() ? name + " now passes" : "no lossless step makes " + name + " pass");
        }
    }

    private void rules(Verdict verdict) {
        if (verdict instanceof Verdict.Held held) {
            tell(
                    "rules",
                    "not met: "
                            + held.errors().stream()
                                    .map(Problem::code)
                                    .distinct()
                                    .collect(Collectors.joining(", ")));
        } else if (!contract.policy().rules().isEmpty() || contract.policy().actions() != null) {
            tell("rules", "the policy is met");
        }
    }

    private void verdict(Verdict verdict) {
        if (verdict instanceof Verdict.Delivered delivered) {
            tell("verdict", "delivered, by the route " + delivered.route().code());
        } else if (verdict instanceof Verdict.Held held) {
            tell("verdict", "held, for the reason " + held.reason().code());
            held.errors().forEach(error -> tell("verdict", error.message()));
        }
    }

    private void tell(String stage, String line) {
        steps.add(new Step(stage, line));
    }
}
