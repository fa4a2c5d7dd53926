package dev.sluice.app.repair;

import dev.sluice.app.provider.Provider;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.RepairTask;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides which requests get a call, and keeps the calls within the limits. For one thread. */
final class Dispatcher {
    /** Makes a decision durable: so many requests are taken, and this is the spending with them. */
    interface Commit {
        void take(int count, Spending after);
    }

    record Limits(int concurrency, long dailyTokens) {}

    private record Finished(Completion completion, LocalDate day, long reserved, long at) {
        /** The count is the provider's word, and an absurd one must not overflow the day's sum. */
        long cost() {
            long told = completion.tokensSpent(reserved);
            return told < 0 || told > Integer.MAX_VALUE ? reserved : told;
        }
    }

    private final Provider provider;
    private final Supplier<Contracts> contracts;
    private final Limits limits;
    private final InstantSource clock;
    private final BiConsumer<Request, Completion> answers;
    private final RepairCounters counters;
    private final ProviderHealth health = new ProviderHealth();

    /** Filled by the calls' threads. It never holds more than the concurrency limit. */
    private final BlockingQueue<Finished> finished = new LinkedBlockingQueue<>();

    /** Ended calls whose reservation is still in the committed spending. */
    private final List<Finished> refunds = new ArrayList<>();

    private int underWay;

    /** {@code answers} is called from any thread, once for each request that is taken. */
    Dispatcher(
            Provider provider,
            Supplier<Contracts> contracts,
            Limits limits,
            InstantSource clock,
            BiConsumer<Request, Completion> answers,
            RepairCounters counters) {
        this.provider = provider;
        this.contracts = contracts;
        this.limits = limits;
        this.clock = clock;
        this.answers = answers;
        this.counters = counters;
    }

    /** Notes the calls that have ended, and waits this long for one if none has. */
    void collect(Duration wait) throws InterruptedException {
        for (Finished call = finished.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
                call != null;
                call = finished.poll()) {
            underWay--;
            health.record(call.completion(), call.at());
            counters.ended(call.cost());
            refunds.add(call);
        }
    }

    boolean isIdle() {
        return underWay == 0;
    }

    /** Takes requests in order, until one must wait. Nothing is called or answered unless the commit returns. */
    void dispatch(List<Request> pending, boolean paused, Spending committed, Commit commit) {
        Round round = new Round(paused, refunded(committed));
        for (Request request : pending) {
            if (!round.takes(request)) {
                break;
            }
        }
        commit.take(round.steps.size(), round.spending);
        refunds.clear();
        counters.budgetLeft(round.spending.left());
        round.steps.forEach(Runnable::run);
    }

    private Spending refunded(Spending committed) {
        Spending spending = committed
                .on(LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC))
                .withBudget(limits.dailyTokens());
        for (Finished call : refunds) {
            if (call.day().equals(spending.day())) {
                spending = spending.plus(call.cost() - call.reserved());
            }
        }
        return spending;
    }

    private void call(Request request, RepairTask task, LocalDate day, long reserved) {
        underWay++;
        counters.started();
        Duration timeLeft = Duration.ofMillis(Math.max(1, request.order().deadline() - clock.millis()));
        var unused = provider.complete(task, timeLeft).thenAccept(completion -> {
            try {
                answers.accept(request, completion);
            } finally {
                finished.add(new Finished(completion, day, reserved, clock.millis()));
            }
        });
    }

    /** The decisions that one commit is to carry. */
    private final class Round {
        private final boolean paused;
        private final List<Runnable> steps = new ArrayList<>();
        private Spending spending;
        private int calls = underWay;

        Round(boolean paused, Spending spending) {
            this.paused = paused;
            this.spending = spending;
        }

        boolean takes(Request request) {
            Failure obstacle = obstacle(request);
            if (obstacle != null) {
                return declines(request, new Completion.Failed(obstacle));
            }
            if (calls >= (health.isDown() ? 1 : limits.concurrency())) {
                return false;
            }
            RepairTask task = request.order().task(contracts.get());
            if (task == null) {
                return declines(request, "the instance that calls the model does not have this contract");
            }
            long worstCase;
            try {
                worstCase = provider.worstCaseTokens(task);
            } catch (RuntimeException | StackOverflowError e) {
                // Or this request would block the queue until it expired.
                return declines(
                        request, "no call can be made after " + e.getClass().getName());
            }
            if (worstCase > spending.left()) {
                // The calls under way may yet give enough back.
                boolean mayFitLater = calls > 0 && worstCase <= spending.budget();
                return !mayFitLater && declines(request, new Completion.Failed(Failure.BUDGET_SPENT));
            }
            spending = spending.plus(worstCase);
            calls++;
            LocalDate day = spending.day();
            steps.add(() -> call(request, task, day, worstCase));
            return true;
        }

        private @Nullable Failure obstacle(Request request) {
            if (paused) {
                return Failure.PAUSED;
            }
            if (health.isTooLate(request, clock.millis())) {
                return Failure.DEADLINE;
            }
            return health.hasFailedSince(request) ? Failure.PROVIDER_DOWN : null;
        }

        private boolean declines(Request request, String message) {
            return declines(request, new Completion.Failed(Failure.PROVIDER_ERROR, message, null, 0, false));
        }

        private boolean declines(Request request, Completion.Failed why) {
            steps.add(() -> answers.accept(request, why));
            return true;
        }
    }
}
