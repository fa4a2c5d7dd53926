package dev.sluice.app.check;

import dev.sluice.app.provider.Provider;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.ModelRepair;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Verdict;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The repairs of one run: one completion for each request id, started in input order, within the concurrency limit and
 * the budget. All state belongs to one thread. Only attempts that cost tokens are remembered, so the budget bounds them.
 */
final class Repairs implements AutoCloseable {
    private record Attempt(String reviewId, RepairKind kind, CompletableFuture<Completion> completion) {}

    private record Waiting(String key, RepairTask task, long worstCase, CompletableFuture<Completion> completion) {}

    private final ExecutorService clerk = Executors.newSingleThreadExecutor(OrderedRun::daemon);
    private final Map<String, Attempt> attempts = new HashMap<>();
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private final CompletableFuture<Void> firstCall = new CompletableFuture<>();
    private final Provider provider;
    private final int concurrency;
    private int underWay;
    private long tokensLeft;

    Repairs(Provider provider, Settings settings) {
        this.provider = provider;
        this.concurrency = settings.get(Catalog.REPAIR_CONCURRENCY);
        this.tokensLeft = settings.get(Catalog.REPAIR_DAILY_TOKENS);
    }

    void onFirstCall(Runnable action) {
        var unused = firstCall.thenRun(action);
    }

    /** Must be called in input order, which decides the answer that gets a request id's attempt. */
    CompletableFuture<Result> mend(Result result) {
        if (result instanceof Result.Judged judged && judged.verdict() instanceof Verdict.Held held) {
            return CompletableFuture.completedFuture(judged.response())
                    .thenComposeAsync(response -> attempt(response, held), clerk)
                    .thenApply(judged::with);
        }
        return CompletableFuture.completedFuture(result);
    }

    /** A call that is no repair, under the same limit and budget. */
    CompletableFuture<Completion> ask(RepairTask task) {
        Waiting call = new Waiting("", task, provider.worstCaseTokens(task), new CompletableFuture<>());
        clerk.execute(() -> {
            waiting.add(call);
            startCalls();
        });
        return call.completion();
    }

    private CompletableFuture<Verdict> attempt(Admission.Accepted response, Verdict.Held held) {
        RepairTask task = ModelRepair.plan(response, held);
        if (task == null) {
            return CompletableFuture.completedFuture(held);
        }
        String reviewId = ReviewIds.of(response.requestId(), response.contract().id(), response.answer());
        Attempt first = attempts.computeIfAbsent(ReviewIds.keyOfReview(reviewId), key -> {
            Waiting call = new Waiting(key, task, provider.worstCaseTokens(task), new CompletableFuture<>());
            waiting.add(call);
            return new Attempt(reviewId, task.kind(), call.completion());
        });
        startCalls();
        return first.reviewId().equals(reviewId)
                ? first.completion()
                        .thenApply(completion -> ModelRepair.judge(response, held, first.kind(), completion))
                : CompletableFuture.completedFuture(
                        ModelRepair.judge(response, held, task.kind(), new Completion.Failed(Failure.ATTEMPT_USED)));
    }

    /** A call that the budget does not cover waits while others are under way, since they return most of what they reserve. */
    private void startCalls() {
        while (underWay < concurrency && !waiting.isEmpty()) {
            boolean covered = waiting.element().worstCase() <= tokensLeft;
            if (!covered && underWay > 0) {
                return;
            }
            Waiting call = waiting.remove();
            if (covered) {
                start(call);
            } else {
                settle(call, new Completion.Failed(Failure.BUDGET_SPENT));
            }
        }
    }

    private void start(Waiting call) {
        firstCall.complete(null);
        underWay++;
        tokensLeft -= call.worstCase();
        var unused = provider.complete(call.task())
                .thenAcceptAsync(
                        completion -> {
                            underWay--;
                            tokensLeft += call.worstCase() - completion.tokensSpent(call.worstCase());
                            startCalls();
                            settle(call, completion);
                        },
                        clerk);
    }

    private void settle(Waiting call, Completion completion) {
        if (completion instanceof Completion.Failed failed && !failed.mayHaveCost()) {
            attempts.remove(call.key());
        }
        call.completion().complete(completion);
    }

    @Override
    public void close() {
        clerk.shutdownNow();
        provider.close();
    }
}
