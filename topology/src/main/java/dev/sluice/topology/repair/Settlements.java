package dev.sluice.topology.repair;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.ModelRepair;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.metrics.Cell;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.outcome.DeadLetters;
import dev.sluice.topology.outcome.Failures;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.stored.HeldAnswer;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The engine's part in a repair: what to ask about a held answer, and the outcome that follows. Nothing here throws,
 * and where the engine fails, the answer goes to review as it was held.
 */
final class Settlements {
    /** A held answer for which a call can help. */
    record Plan(String reviewId, Group group, List<String> splits, RepairTask task) {}

    private final Supplier<Contracts> contracts;
    private final HeldOutcomes outcomes;

    Settlements(Supplier<Contracts> contracts, HeldOutcomes outcomes) {
        this.contracts = contracts;
        this.outcomes = outcomes;
    }

    @Nullable
    Plan plan(HeldAnswer held) {
        return guarded(() -> {
            Accepted response = HeldAnswers.reopen(held, contracts.get());
            if (response == null || !(check(response, held.getOrigin().getArrival()) instanceof Verdict.Held verdict)) {
                return null;
            }
            RepairTask task = ModelRepair.plan(response, verdict);

            return task == null
                    ? null
                    : new Plan(held.getReviewId(), Group.of(response), Cell.splitsOf(response), task);
        });
    }

    /** Each record is judged with its own event and today's contract, also when another record's call got the reply. */
    Write judged(HeldAnswer held, RepairKind asked, Completion completion) {
        Write write = guarded(() -> {
            Accepted response = HeldAnswers.reopen(held, contracts.get());
            return response == null ? null : judged(held, response, asked, completion);
        });
        return write != null ? write : asHeld(held);
    }

    Write asHeld(HeldAnswer held) {
        try {
            ReviewEvent review = HeldAnswers.outline(held);
            Write write = outcomes.reviewAsItIs(held, review, review.getReason());
            return write != null ? write : outcomes.tooLarge(held, review.getRequestId());
        } catch (RuntimeException | StackOverflowError e) {
            return outcomes.deadLetter(held, DeadLetters.failure(e, null));
        }
    }

    private @Nullable Write judged(HeldAnswer stored, Accepted response, RepairKind asked, Completion completion) {
        Verdict byRule = check(response, stored.getOrigin().getArrival());
        RepairTask task = byRule instanceof Verdict.Held held ? ModelRepair.plan(response, held) : null;
        if (task == null) {
            // The contract has changed while the record waited.
            return write(stored, response, byRule, byRule);
        }
        Verdict.Held held = (Verdict.Held) byRule;
        // Only a record that may itself be regenerated is spared the fidelity check.
        RepairKind kind = task.kind() == asked ? asked : RepairKind.FORMAT;
        Write write = write(stored, response, held, ModelRepair.judge(response, held, kind, completion));
        return write != null
                ? write
                : write(
                        stored,
                        response,
                        held,
                        ModelRepair.judge(response, held, kind, RepairResults.tooLarge(completion)));
    }

    private @Nullable Write write(HeldAnswer stored, Accepted response, Verdict byRule, Verdict verdict) {
        if (verdict instanceof Verdict.Delivered delivered) {
            return outcomes.validated(stored, response, delivered);
        }
        return outcomes.review(
                stored,
                Outcomes.review(response, (Verdict.Held) verdict),
                ((Verdict.Held) byRule).reason().code());
    }

    private static Verdict check(Accepted response, long arrival) {
        return Engine.check(response, Instant.ofEpochMilli(arrival));
    }

    private static <T> @Nullable T guarded(Work<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | StackOverflowError e) {
            Failures.log("goes to review unrepaired", e);
            return null;
        }
    }

    private interface Work<T> {
        @Nullable
        T get();
    }
}
