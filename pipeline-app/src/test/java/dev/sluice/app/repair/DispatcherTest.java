package dev.sluice.app.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.provider.Provider;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.provider.ScriptedProvider.Response;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.topology.repair.RepairOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DispatcherTest {
    private static final ContractId NOTE = new ContractId("note", "v1");
    private static final Contracts CONTRACTS = Contracts.of(List.of(Contract.of(NOTE, "{\"type\":\"object\"}")));
    private static final long PLENTY = 10_000_000;
    private static final long COST = 120;

    private final ScriptedProvider server = new ScriptedProvider().answer(request -> Response.reply("{}"));
    private final Provider provider =
            Provider.from(Settings.load(null, server.environment(), Map.of())).orElseThrow();
    private final RepairCounters counters = new RepairCounters();
    private final List<Request> pending = new ArrayList<>();
    private final List<String> answers = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2030-05-01T23:59:50Z");
    private Spending committed = new Spending(LocalDate.EPOCH, 0, 0);

    @AfterEach
    void stop() {
        provider.close();
        server.close();
    }

    @Test
    void takesOnlyWhatItCanStartAndRefundsWhatWasNotUsed() {
        Dispatcher dispatcher = dispatcher(2, PLENTY);
        queue(5);
        dispatch(dispatcher, false);
        assertThat(pending).hasSize(3);
        assertThat(committed.tokens()).isEqualTo(2 * worstCase());

        drain(dispatcher);
        assertThat(answers).hasSize(5).containsOnly("reply");
        assertThat(committed.tokens()).isEqualTo(5 * COST);
        assertThat(counters.calls()).isEqualTo(5);
        assertThat(counters.tokens()).isEqualTo(5 * COST);
        assertThat(counters.budgetLeft()).hasValue(PLENTY - 5 * COST);
    }

    @Test
    void callsNothingUnlessTheCommitSucceeds() {
        Dispatcher dispatcher = dispatcher(2, PLENTY);
        queue(1);
        assertThatThrownBy(() -> dispatcher.dispatch(pending, false, committed, (count, after) -> {
                    throw new CommitFailedException();
                }))
                .isInstanceOf(CommitFailedException.class);
        assertThat(counters.calls()).isZero();
        drain(dispatcher);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void waitsForRefundsBeforeItCallsTheBudgetSpentAndStartsAgainEachDay() {
        Dispatcher dispatcher = dispatcher(8, worstCase() + COST);
        queue(4);
        drain(dispatcher);
        assertThat(answers).containsExactly("reply", "reply", "BUDGET_SPENT", "BUDGET_SPENT");

        now = now.plusSeconds(10);
        queue(1);
        drain(dispatcher);
        assertThat(committed).isEqualTo(new Spending(LocalDate.parse("2030-05-02"), COST, worstCase() + COST));
    }

    @Test
    void refundsNothingToAnotherDayAndNeverTurnsTheDayBack() {
        Dispatcher dispatcher = dispatcher(1, PLENTY);
        queue(1);
        dispatch(dispatcher, false);
        committed = new Spending(LocalDate.parse("2030-05-02"), 50_000, PLENTY);
        drain(dispatcher);
        assertThat(committed.metadata()).isEqualTo("v1 2030-05-02 50000/10000000");
        assertThat(Spending.parse(committed.metadata())).hasValue(committed);
    }

    @Test
    void aNoteOfAnotherFormatUsesUpTheDayAndIsReplaced() {
        LocalDate today = LocalDate.parse("2030-05-01");
        assertThat(Spending.resume("", today, PLENTY).tokens()).isZero();
        assertThat(Spending.resume("v1 2030-05-01 7/9", today, PLENTY)).isEqualTo(new Spending(today, 7, 9));
        committed = Spending.resume("v2 2030-05-01 7/9", today, PLENTY);
        dispatch(dispatcher(1, PLENTY), false);
        assertThat(committed.metadata()).isEqualTo("v1 2030-05-01 10000000/10000000");
        assertThat(committed.on(today.plusDays(1)).left()).isEqualTo(PLENTY);
    }

    @Test
    void chargesTheWorstCaseForAnAbsurdCount() {
        Dispatcher dispatcher = dispatcher(1, PLENTY);
        server.answer(request -> Response.status(200, """
                {"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}],
                 "usage": {"prompt_tokens": 9223372036854775807, "completion_tokens": 20}}"""));
        queue(1);
        drain(dispatcher);
        assertThat(answers).containsExactly("reply");
        assertThat(committed.tokens()).isEqualTo(worstCase());
    }

    @Test
    void declinesPausedAndExpiredRequestsThoughNoSlotIsFree() {
        Dispatcher dispatcher = dispatcher(1, PLENTY);
        server.answer(request -> Response.reply("{}").after(Duration.ofMinutes(1)));
        queue(2);
        dispatch(dispatcher, false);
        dispatch(dispatcher, true);
        queue(1);
        now = now.plusSeconds(120);
        dispatch(dispatcher, false);
        assertThat(answers).containsExactly("PAUSED", "DEADLINE");
        assertThat(counters.calls()).isEqualTo(1);
    }

    @Test
    void emptiesTheQueueInAnOutageAndRecoversWithTheNextRequest() {
        Dispatcher dispatcher = dispatcher(1, PLENTY);
        server.answer(request -> Response.status(503, "").withHeader("x-should-retry", "false"));
        queue(200);
        drain(dispatcher);
        assertThat(answers).hasSize(200).containsOnly("PROVIDER_DOWN");
        assertThat(server.requests()).hasSize(5);
        assertThat(committed.tokens()).isZero();

        server.answer(request -> Response.reply("{}"));
        answers.clear();
        now = now.plusMillis(1);
        queue(3);
        drain(dispatcher);
        assertThat(answers).containsExactly("reply", "reply", "reply");
    }

    @Test
    void sparesACallWhoseReplyWouldBeLate() {
        ProviderHealth health = new ProviderHealth();
        Request request = request();
        health.record(new Completion.Reply(new Answer("{}", Finish.FINISHED), "m", 1L, 1L, 30_000), 0);
        assertThat(health.isTooLate(request, request.queuedAt() + 89_000)).isFalse();
        assertThat(health.isTooLate(request, request.queuedAt() + 91_000)).isTrue();
        health.record(new Completion.Reply(new Answer("{}", Finish.FINISHED), "m", 1L, 1L, 600_000), 0);
        assertThat(health.isTooLate(request, request.queuedAt() + 59_000)).isFalse();
    }

    private Dispatcher dispatcher(int concurrency, long budget) {
        return new Dispatcher(
                provider,
                () -> CONTRACTS,
                new Dispatcher.Limits(concurrency, budget),
                () -> now,
                (request, completion) -> answers.add(
                        completion instanceof Completion.Failed failed
                                ? failed.failure().name()
                                : "reply"),
                counters);
    }

    private void dispatch(Dispatcher dispatcher, boolean paused) {
        dispatcher.dispatch(pending, paused, committed, (count, after) -> {
            pending.subList(0, count).clear();
            committed = after;
        });
    }

    private void drain(Dispatcher dispatcher) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    dispatcher.collect(Duration.ZERO);
                    dispatch(dispatcher, false);
                    return pending.isEmpty() && dispatcher.isIdle();
                });
    }

    private void queue(int count) {
        for (int i = 0; i < count; i++) {
            pending.add(request());
        }
    }

    private Request request() {
        List<Message> messages = List.of(new Message(Message.Role.USER, "Mend this."));
        long time = now.toEpochMilli();
        return new Request(new byte[0], 0, time, new RepairOrder(time + 120_000, RepairKind.FORMAT, NOTE, messages));
    }

    private long worstCase() {
        return provider.worstCaseTokens(request().order().task(CONTRACTS));
    }
}
