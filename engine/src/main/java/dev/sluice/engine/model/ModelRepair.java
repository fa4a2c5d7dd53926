package dev.sluice.engine.model;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.fidelity.Fidelity;
import dev.sluice.engine.fidelity.Original;
import dev.sluice.engine.rules.Rulebook;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.ModelAttempt;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two ends of a repair by model: what to ask, and what to make of the reply. Pure, and safe on any thread. */
public final class ModelRepair {
    private static final int MAX_REQUEST_CHARS = 1_000_000;

    private ModelRepair() {}

    /** Null wherever no call can help. The same answer always gives the same task. */
    public static @Nullable RepairTask plan(Accepted response, Verdict.Held held) {
        Contract contract = response.contract();
        RepairPolicy policy = contract.repairPolicy();
        Answer answer = response.answer();
        if (policy.byModel() == RepairPolicy.ByModel.NONE
                || held.attempt() != null
                || held.errors().stream().anyMatch(error -> error.code().equals(Reason.SUNSET.code()))) {
            return null;
        }
        if (policy.byModel() == RepairPolicy.ByModel.REGENERATE
                && Eligibility.ofRegeneration(policy, answer, held)
                && Rulebook.mayBeReplaced(response, held)) {
            String request = response.event().getRequest();
            Conversation conversation =
                    request == null || request.length() > MAX_REQUEST_CHARS ? null : Conversation.read(request);
            if (conversation != null) {
                return new RepairTask(
                        RepairKind.REGENERATION,
                        Prompts.regeneration(contract, conversation, answer.text(), held.errors()),
                        contract);
            }
        }
        if (!Eligibility.ofFormatRepair(policy, answer, held) || Original.of(contract, answer, held) == null) {
            return null;
        }
        return new RepairTask(RepairKind.FORMAT, Prompts.format(contract, answer.text(), held.errors()), contract);
    }

    /**
     * The final verdict, which carries the attempt. One that is still held keeps the original's errors and best
     * reading, unless the reply was sound and only the policy holds it.
     */
    public static Verdict judge(Accepted response, Verdict.Held held, RepairKind kind, Completion completion) {
        if (completion instanceof Completion.Failed failed) {
            Reason reason = failed.failure().reason();
            List<Problem> errors = List.of(new Problem(reason.code(), "", failed.message()));
            return stillHeld(
                    held,
                    reason,
                    failed.failure().wasTried(),
                    new ModelAttempt(kind, failed.model(), false, null, null, failed.milliseconds(), null, errors));
        }
        Completion.Reply reply = (Completion.Reply) completion;
        Verdict verdict = Engine.checkSchema(response.contract(), reply.answer());
        if (verdict instanceof Verdict.Held failed) {
            return stillHeld(held, held.reason(), true, attempt(kind, reply, false, failed.errors()));
        }
        Verdict.Delivered valid = (Verdict.Delivered) verdict;
        if (kind == RepairKind.REGENERATION) {
            Accepted anew = new Accepted(response.event(), response.dimensions(), response.contract(), reply.answer());
            List<Problem> broken = Engine.checkApproval(anew, valid.payload().tree());
            ModelAttempt attempt = attempt(kind, reply, false, broken);
            return broken.isEmpty()
                    ? Rulebook.apply(anew, delivered(held, valid, valid.changes(), attempt), null)
                    : stillHeld(held, held.reason(), true, attempt);
        }
        Original original = Original.of(response.contract(), response.answer(), held);
        if (original == null) {
            Problem error = new Problem("no_original", "", "the output has no values to compare the reply with");
            return stillHeld(held, held.reason(), true, attempt(kind, reply, false, List.of(error)));
        }
        Fidelity.Result fidelity = Fidelity.check(original, valid.payload().tree());
        List<Problem> errors = Stream.concat(fidelity.errors().stream(), hiddenFromFidelity(valid))
                .toList();
        ModelAttempt attempt = attempt(kind, reply, true, errors);
        return errors.isEmpty()
                ? Rulebook.apply(response, delivered(held, valid, fidelity.changes(), attempt), null)
                : stillHeld(held, Reason.UNFAITHFUL, true, attempt);
    }

    /** A field that rules dropped from the reply is not in the payload, and may be an invention or a warning. */
    private static Stream<Problem> hiddenFromFidelity(Verdict.Delivered reply) {
        return reply.changes().stream()
                .filter(change -> change.kind() == ChangeKind.EXTRA_FIELD_DROPPED)
                .map(change -> new Problem(
                        "additional_properties",
                        change.pointer(),
                        "the reply has a field that the schema does not allow: " + change.describe()));
    }

    private static Verdict delivered(
            Verdict.Held original, Verdict.Delivered reply, List<Change> changes, ModelAttempt attempt) {
        return new Verdict.Delivered(reply.payload(), Route.MODEL_REPAIR, changes, milestones(original, true), attempt);
    }

    private static Verdict stillHeld(Verdict.Held original, Reason reason, boolean tried, ModelAttempt attempt) {
        return new Verdict.Held(
                reason,
                original.errors(),
                original.bestReading(),
                original.changes(),
                milestones(original, tried),
                attempt);
    }

    private static Milestones milestones(Verdict.Held original, boolean tried) {
        Milestones reached = original.milestones();
        return new Milestones(reached.parsed(), reached.schemaValid(), tried || reached.repairTried());
    }

    private static ModelAttempt attempt(
            RepairKind kind, Completion.Reply reply, boolean fidelityChecked, List<Problem> errors) {
        return new ModelAttempt(
                kind,
                reply.model(),
                fidelityChecked,
                reply.inputTokens(),
                reply.outputTokens(),
                reply.milliseconds(),
                reply.answer().text(),
                errors);
    }
}
