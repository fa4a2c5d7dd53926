package dev.sluice.topology;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.ModelRepair;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.stored.HeldAnswer;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The engine's part in a repair: what to ask about a held answer, and the outcome that follows. Nothing here throws,
 * and where the engine fails, the answer goes to review as it was held.
 */
final class Settlements {
    /** A held answer for which a call can help. */
    record Plan(String reviewId, Group group, RepairTask task) {}

    private final Supplier<Contracts> contracts;
    private final FirstOutcomes outcomes;

    Settlements(Supplier<Contracts> contracts, FirstOutcomes outcomes) {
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
            String reviewId =
                    ReviewIds.of(response.requestId(), response.contract().id(), response.answer());
            return task == null ? null : new Plan(reviewId, Group.of(response), task);
        });
    }

    /** Each record is judged with its own event and today's contract, also when another record's call got the reply. */
    Write judged(HeldAnswer held, RepairKind asked, Completion completion) {
        Write write = guarded(() -> {
            Accepted response = HeldAnswers.reopen(held, contracts.get());
            return response == null ? null : judged(response, Source.of(held.getOrigin()), asked, completion);
        });
        return write != null ? write : asHeld(held);
    }

    Write asHeld(HeldAnswer held) {
        Source source = Source.of(held.getOrigin());
        try {
            ReviewEvent review = HeldAnswers.review(held);
            Write write = outcomes.review(review, source);
            return write != null
                    ? write
                    : outcomes.tooLarge(review.getRequestId(), source, Utils.toArray(held.getReview()));
        } catch (RuntimeException | StackOverflowError e) {
            return outcomes.deadLetter(DeadLetters.failure(e, null), source, Utils.toArray(held.getReview()));
        }
    }

    private @Nullable Write judged(Accepted response, Source source, RepairKind asked, Completion completion) {
        Verdict byRule = check(response, source.arrival());
        RepairTask task = byRule instanceof Verdict.Held held ? ModelRepair.plan(response, held) : null;
        if (task == null) {
            // The contract has changed while the record waited.
            return write(response, byRule, source);
        }
        Verdict.Held held = (Verdict.Held) byRule;
        // Only a record that may itself be regenerated is spared the fidelity check.
        RepairKind kind = task.kind() == asked ? asked : RepairKind.FORMAT;
        Write write = write(response, ModelRepair.judge(response, held, kind, completion), source);
        return write != null
                ? write
                : write(response, ModelRepair.judge(response, held, kind, RepairResults.tooLarge(completion)), source);
    }

    private @Nullable Write write(Accepted response, Verdict verdict, Source source) {
        return verdict instanceof Verdict.Delivered delivered
                ? outcomes.validated(response, delivered, source)
                : outcomes.review(Outcomes.review(response, (Verdict.Held) verdict), source);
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
