package dev.sluice.engine.model;

import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Verdict;
import java.util.EnumSet;
import java.util.Set;

/** Whether a call can help a held answer. A reason that is not named here gets none. */
final class Eligibility {
    /** The reply must hold the whole text again, within a model's limit on output. */
    private static final int MAX_FORMAT_CHARS = 48_000;

    private static final Set<ChangeKind> RULE_REPAIRS =
            EnumSet.range(ChangeKind.CONTROL_CHARACTER_ESCAPED, ChangeKind.EXTRA_FIELD_DROPPED);

    private Eligibility() {}

    static boolean ofFormatRepair(RepairPolicy policy, Answer answer, Verdict.Held held) {
        if (isForAPerson(policy, answer, held) || answer.text().length() > MAX_FORMAT_CHARS) {
            return false;
        }
        return switch (held.reason()) {
            case NO_JSON, SYNTAX, SCHEMA -> true;
            // A missing quote or bracket looks like two readings of the quotes.
            case AMBIGUOUS ->
                held.errors().stream().allMatch(error -> error.code().equals(Fault.Kind.AMBIGUOUS_QUOTES.code()));
            // A contract that forbids one edit does not want a model to make it. One that forbids all has only a model.
            case REPAIR_OFF -> policy.forbidden().containsAll(RULE_REPAIRS);
            default -> false;
        };
    }

    /** A refusal is not asked again: a model that is pressed for a document makes one up, and nothing could tell. */
    static boolean ofRegeneration(RepairPolicy policy, Answer answer, Verdict.Held held) {
        return !isForAPerson(policy, answer, held)
                && switch (held.reason()) {
                    case NO_JSON, SYNTAX, SCHEMA, REPAIR_OFF, CUT_OFF, EMPTY, OMISSION, NON_ANSWER, RULE_FAILED -> true;
                    default -> false;
                };
    }

    /** A tie, or wrapping that the contract wants reviewed, whichever reason the answer was held for. */
    private static boolean isForAPerson(RepairPolicy policy, Answer answer, Verdict.Held held) {
        return held.errors().stream().anyMatch(error -> error.code().equals(Fault.Kind.SECOND_CANDIDATE.code()))
                || answer.alternatives().stream().anyMatch(other -> !other.equals(answer.text()))
                || held.changes().stream()
                        .anyMatch(change ->
                                change.kind().isCleaning() && policy.forbidden().contains(change.kind()));
    }
}
