package dev.sluice.engine.judge;

import dev.sluice.engine.clean.Cleaned;
import dev.sluice.engine.clean.Wrapping;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.fit.Fitted;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.read.Scan;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Delivers the sole survivor of an output's candidates, and otherwise says what a reviewer should look at. */
public final class Judge {
    private static final Comparator<Trial> BY_LENGTH = Comparator.comparingInt(
            trial -> trial.candidate().end() - trial.candidate().start());

    private final Contract contract;
    private final Finish finish;
    private final Scan scan;
    private final Cleaned output;
    private final List<Trial> trials;
    private final Attempts attempts;

    public Judge(Contract contract, Finish finish, Scan scan, List<Trial> trials) {
        this.contract = contract;
        this.finish = finish;
        this.scan = scan;
        this.output = scan.output();
        this.trials = trials;
        this.attempts = new Attempts(contract, output);
    }

    public Verdict verdict() {
        Trial survivor = survivor();
        Trial best = survivor != null ? survivor : bestAttempt();
        Fault limit = scan.limitPassed();
        if (finish != Finish.FINISHED && finish != Finish.UNKNOWN) {
            return stoppedEarly(best);
        } else if (limit != null) {
            return hold(limit.reason(), limit.describe(output.text()), null);
        } else if (Refusals.opens(
                output, best == null ? output.end() : best.candidate().start())) {
            return hold(
                    Reason.REFUSED,
                    "the model declined: " + JsonValues.excerpt(output.text(), output.start(), output.end()),
                    best);
        } else if (best == null) {
            return nothingFound();
        }
        for (Trial other : trials) {
            if (other.candidate().start() != best.candidate().start() && contests(other, best)) {
                return tie(best, other);
            }
        }
        return survivor != null ? deliverUnlessGuarded(survivor) : failed(best);
    }

    /** The first candidate that passes, or a later one that needed no repair. Any that differs will contest it. */
    private @Nullable Trial survivor() {
        Trial survivor = null;
        for (Trial trial : trials) {
            if (trial.passes()
                    && !trial.candidate().draft()
                    && (survivor == null || (survivor.isRepaired() && !trial.isRepaired()))
                    && !attempts.isMention(trial)) {
                survivor = trial;
            }
        }
        return survivor;
    }

    private @Nullable Trial bestAttempt() {
        Trial attempt = longest(attempts::isAttempt);
        return attempt != null
                ? attempt
                : longest(trial -> trial.passes()
                        || attempts.wrapping(trial).isSetApart()
                        || (trial.value().isObject() && !trial.value().isEmpty()));
    }

    /** The first of the longest, drafts aside. */
    private @Nullable Trial longest(Predicate<Trial> wanted) {
        Trial longest = null;
        for (Trial trial : trials) {
            if (!trial.candidate().draft()
                    && (longest == null || BY_LENGTH.compare(trial, longest) > 0)
                    && wanted.test(trial)) {
                longest = trial;
            }
        }
        return longest;
    }

    private boolean contests(Trial other, Trial best) {
        boolean repeatsFailure =
                other.reading().isSound() && !best.passes() && JsonValues.same(other.value(), best.value());
        return !repeatsFailure && attempts.contests(other, best);
    }

    private Verdict deliverUnlessGuarded(Trial survivor) {
        for (Trial copy : trials) {
            Fault fragment = copy.passes() && !attempts.isMention(copy) ? fragmentAround(copy) : null;
            if (fragment != null) {
                return hold(fragment.reason(), fragment.describe(output.text()), survivor);
            }
        }
        Fault rival = Rivals.find(scan, survivor, attempts::isDeclared);
        if (rival != null) {
            return hold(rival.reason(), rival.describe(output.text()), survivor);
        }
        Problem nonAnswer = NonAnswers.find(survivor.value(), contract);
        if (nonAnswer != null) {
            return hold(Reason.NON_ANSWER, nonAnswer, survivor);
        }
        List<Change> changes = changes(survivor);
        for (Change change : changes) {
            if (contract.repairPolicy().forbidden().contains(change.kind())) {
                Reason reason = change.kind().isCleaning() ? Reason.WRAPPED : Reason.REPAIR_OFF;
                String message = "the answer needs " + change.kind().code() + ", which the contract does not allow";
                return hold(reason, new Problem(reason.code(), change.pointer(), message), survivor);
            }
        }
        Route route = survivor.isRepaired() ? Route.RULE_REPAIR : Route.CLEAN;
        return new Verdict.Delivered(document(survivor), route, changes, milestones(survivor));
    }

    private @Nullable Fault fragmentAround(Trial trial) {
        Wrapping wrapping = attempts.wrapping(trial);
        if (wrapping.standsAlone()) {
            return null;
        }
        return Surroundings.check(
                scan, wrapping, trial.candidate().openBracket(), finish == Finish.FINISHED, attempts::isDeclared);
    }

    private Verdict stoppedEarly(@Nullable Trial best) {
        return switch (finish) {
            case REFUSED -> hold(Reason.REFUSED, "the provider marked the answer as a refusal", best);
            case FILTERED -> hold(Reason.FILTERED, "the provider's content filter stopped the answer", best);
            default -> hold(Reason.CUT_OFF, "the model was stopped before it had finished", best);
        };
    }

    private Verdict nothingFound() {
        if (output.endsInReasoning()) {
            return hold(Reason.CUT_OFF, "the output ends inside a reasoning block", null);
        } else if (output.isEmpty()
                || trials.stream().anyMatch(trial -> trial.candidate().draft())) {
            return hold(
                    Reason.EMPTY,
                    output.text().isBlank()
                            ? "the output is empty"
                            : "the output has no answer outside its reasoning and special tokens",
                    null);
        }
        String found = JsonValues.excerpt(output.text(), output.start(), output.end());
        return hold(Reason.NO_JSON, "the output holds no JSON document: " + found, null);
    }

    private Verdict tie(Trial best, Trial other) {
        Trial later = other.candidate().start() > best.candidate().start() ? other : best;
        Problem second =
                new Fault(Fault.Kind.SECOND_CANDIDATE, "", later.candidate().start()).describe(output.text());
        Milestones milestones = new Milestones(false, false, false);
        return new Verdict.Held(
                isCutOff(later) ? Reason.CUT_OFF : Reason.AMBIGUOUS,
                List.of(second),
                document(best),
                changes(best),
                milestones);
    }

    private Verdict failed(Trial best) {
        if (!best.reading().isSound()) {
            List<Fault> faults = best.reading().faults().stream()
                    .map(fault -> fault.kind() == Fault.Kind.UNEXPECTED_END && !isCutOff(best)
                            ? new Fault(Fault.Kind.UNCLOSED_STRING, fault.pointer(), fault.offset())
                            : fault)
                    .toList();
            // The reasons that no model may be asked to mend come first.
            Reason reason = faults.stream()
                    .map(Fault::reason)
                    .min(Comparator.comparing(Reason.SYNTAX::equals))
                    .orElseThrow();
            return hold(
                    reason,
                    faults.stream().map(fault -> fault.describe(output.text())).toList(),
                    best);
        }
        Fitted.Doubt doubt = best.doubt();
        if (doubt != null) {
            return hold(doubt.reason(), doubt.problem(), best);
        } else if (best.passes()) {
            return hold(
                    Reason.NON_ANSWER,
                    new Problem("mention", "", "the only JSON is mentioned in prose, and not given as the answer"),
                    best);
        }
        List<Problem> errors = new ArrayList<>(contract.problems(best.value()));
        Problem nonAnswer = NonAnswers.find(best.value(), contract);
        if (nonAnswer != null) {
            errors.add(0, nonAnswer);
            return hold(Reason.NON_ANSWER, errors, best);
        }
        boolean gaveUp = errors.stream().anyMatch(error -> error.code().equals(Reason.TOO_COMPLEX.code()));
        return hold(gaveUp ? Reason.TOO_COMPLEX : Reason.SCHEMA, errors, best);
    }

    /** A string that runs on over the closing brace of a finished output has lost a quote, and was not cut off. */
    private boolean isCutOff(Trial trial) {
        String text = output.text();
        boolean endsWell = text.startsWith(Wrapping.FENCE, output.end() - Wrapping.FENCE.length())
                || (finish == Finish.FINISHED && text.charAt(output.end() - 1) == '}');
        return trial.reading().has(Fault.Kind.UNEXPECTED_END)
                && !(endsWell && trial.reading().endsInString());
    }

    private Verdict hold(Reason reason, String message, @Nullable Trial best) {
        return hold(reason, new Problem(reason.code(), "", message), best);
    }

    private Verdict hold(Reason reason, Problem error, @Nullable Trial best) {
        return hold(reason, List.of(error), best);
    }

    private Verdict hold(Reason reason, List<Problem> errors, @Nullable Trial best) {
        if (best == null || best.value().isMissingNode()) {
            return new Verdict.Held(reason, errors, null, output.changes(), new Milestones(false, false, false));
        }
        return new Verdict.Held(reason, errors, document(best), changes(best), milestones(best));
    }

    private Document document(Trial trial) {
        return trial.isRepaired() || !trial.reading().isSound()
                ? Document.of(trial.value())
                : Document.verbatim(
                        trial.value(),
                        output.text(),
                        trial.candidate().start(),
                        trial.candidate().end());
    }

    private List<Change> changes(Trial trial) {
        List<Change> cleaning = attempts.wrapping(trial).changes();
        if (!trial.isRepaired()) {
            return cleaning;
        }
        List<Change> changes = new ArrayList<>(cleaning);
        changes.addAll(trial.repairs());
        return changes;
    }

    private static Milestones milestones(Trial trial) {
        boolean repaired = trial.isRepaired();
        return new Milestones(
                repaired ? trial.isStrict() : trial.reading().isSound(), trial.passes() && !repaired, repaired);
    }
}
