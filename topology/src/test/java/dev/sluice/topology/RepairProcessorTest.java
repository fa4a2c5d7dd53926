package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.repair.RepairOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairProcessorTest {
    private static final Instant START = Instant.parse("2030-05-01T10:00:10Z");
    private static final Duration DEADLINE = Duration.ofMinutes(2);
    private static final Duration RETENTION = Duration.ofDays(7);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final int MAX_BYTES = 524_288;
    private static final Topics TOPICS = new Topics("sluice");
    private static final String VALIDATED = "sluice.validated.note.v1";
    private static final String PROSE = "n is 1";
    private static final String GOOD = "{\"n\":1}";

    private Contracts contracts = requiring("n");
    private Driver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        OutputEncoder failsOnPoison = (topic, record) -> {
            if (record instanceof ValidatedEvent event && event.getRequestId().equals("poison")) {
                throw new StackOverflowError();
            }
            return PlainJson.write(record);
        };
        driver = new Driver(
                new TopologyOptions(
                        TOPICS,
                        () -> contracts,
                        Duration.ZERO,
                        failsOnPoison,
                        MAX_BYTES,
                        new TopologyOptions.Windows(Duration.ofMinutes(1), Duration.ofDays(1), 10),
                        new TopologyOptions.Repairs(true, DEADLINE, RETENTION),
                        Driver.QUEUE),
                state,
                START);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void deliversAReplyUnderTheInputsKeyAndHeadersWhileOthersFlow() {
        RecordHeaders headers = new RecordHeaders();
        headers.add("traceparent", "t".getBytes(UTF_8));
        driver.send(TOPICS.raw(), new TestRecord<>("k", PlainJson.write(event("a", PROSE)), headers, START));
        send(event("clean", GOOD));
        assertThat(outcomes()).containsExactly("clean clean");

        answer(theRequest(), reply(GOOD));

        assertThat(driver.read(VALIDATED)).singleElement().satisfies(record -> {
            assertThat(record.key()).isEqualTo("k");
            assertThat(record.headers()).containsExactlyElementsOf(headers);
            ValidatedEvent event = PlainJson.read(record.value(), ValidatedEvent.class);
            assertThat(event.getPayload()).isEqualTo(GOOD);
            assertThat(event.getRepair().getModel()).isEqualTo("mender");
        });
        assertThat(driver.entriesIn(Names.REPAIR_WAITING)).isZero();
    }

    @Test
    void reviewsAFailedReplyWithBothVersions() {
        send(event("a", PROSE));
        answer(theRequest(), reply("half a pair \uD83D"));
        assertThat(reviews()).singleElement().satisfies(review -> {
            assertThat(review.getOutput()).isEqualTo(PROSE);
            assertThat(review.getRepair().getReply()).isEqualTo("half a pair \uD83D");
        });
    }

    @Test
    void asksNothingWhereNoCallCanHelp() {
        RawEvent refused = event("a", PROSE);
        refused.setFinishReason("content_filter");
        send(refused);
        assertThat(outcomes()).containsExactly("a filtered");
        assertThat(requests()).isEmpty();
        assertThat(driver.entriesIn(Names.REPAIR_ATTEMPTS)).isZero();
    }

    @Test
    void givesEveryResendTheFirstResultWithItsOwnEventAndCountsOneCompletion() {
        for (int copy = 0; copy < 11; copy++) {
            RawEvent event = event("a", PROSE);
            event.setContext(Integer.toString(copy));
            send(event);
        }
        var request = theRequest();
        answer(request, reply(GOOD));
        answer(request, reply("{\"n\":2}"));
        driver.advance(TICK);
        driver.advance(TICK);
        RawEvent last = event("a", PROSE);
        last.setContext("11");
        send(last);

        assertThat(requests()).isEmpty();
        assertThat(driver.read(VALIDATED, ValidatedEvent.class))
                .allSatisfy(event -> assertThat(event.getPayload()).isEqualTo(GOOD))
                .extracting(ValidatedEvent::getContext)
                .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11");
        assertThat(driver.metrics()).singleElement().satisfies(counts -> {
            assertThat(List.of(counts.getTotal(), counts.getRepairsSucceeded(), counts.getModelCompletions()))
                    .containsExactly(12L, 12L, 1L);
            assertThat(List.of(counts.getRepairInputTokens(), counts.getRepairOutputTokens()))
                    .containsExactly(100L, 20L);
            assertThat(counts.getByProject().get(0).getAverageRetryCount()).isEqualTo(1.0 / 12);
        });
    }

    @Test
    void reviewsOtherFailingTextUnderTheSameIdWaitingOrFinished() {
        send(event("a", PROSE));
        var request = theRequest();
        send(event("a", "n is 2"));
        answer(request, reply(GOOD));
        send(event("a", "n is 3"));
        send(event("a", "{\"n\":4}"));
        assertThat(outcomes()).containsExactly("a model_repair", "a clean", "a attempt_used", "a attempt_used");
        assertThat(requests()).isEmpty();
    }

    @Test
    void checksTheFidelityOfAResendThatMayNotBeRegenerated() {
        send(event("a", PROSE));
        answer(theRequest(), reply("{\"n\":7}"));
        RawEvent bare = event("a", PROSE);
        bare.setRequest(null);
        send(bare);
        assertThat(outcomes()).containsExactly("a model_repair", "a no_json");
    }

    @Test
    void reviewsAtTheDeadlineAndOnlyCountsALateAnswer() {
        send(event("a", PROSE));
        var request = theRequest();
        driver.advance(DEADLINE.minus(TICK));
        assertThat(outcomes()).isEmpty();
        driver.advance(TICK);
        assertThat(outcomes()).containsExactly("a repair_deadline");

        answer(request, reply(GOOD));
        assertThat(outcomes()).isEmpty();
        assertThat(counts()).containsExactly("10:00 total 1, tried 1, succeeded 0, completions 1");
        send(event("a", PROSE));
        assertThat(outcomes()).containsExactly("a repair_deadline");
        assertThat(requests()).isEmpty();
    }

    @Test
    void ignoresALateAnswerThatIsReadBeforeTheTimerFires() {
        send(event("a", PROSE));
        driver.advance(DEADLINE.minusMillis(1));
        var request = theRequest();
        byte[] value = order(request).answer(reply(GOOD), MAX_BYTES);
        driver.send(
                TOPICS.arbiter(),
                new TestRecord<>(request.key(), value, driver.now().plusMillis(2)));
        assertThat(outcomes()).containsExactly("a repair_deadline");
    }

    @Test
    void repairsABacklogAndCountsItInTheWindowOfItsArrival() {
        driver.send(TOPICS.raw(), new TestRecord<>(null, PlainJson.write(event("a", PROSE)), START.minusSeconds(3600)));
        driver.advance(Duration.ofSeconds(90));
        answer(theRequest(), reply(GOOD));
        assertThat(outcomes()).containsExactly("a model_repair");
        assertThat(counts()).containsExactly("09:00 total 1, tried 1, succeeded 1, completions 1");
    }

    @Test
    void remembersAnAttemptForItsRetentionAndNoLonger() {
        send(event("a", PROSE));
        var first = theRequest();
        answer(first, new Completion.Failed(Failure.PROVIDER_TIMEOUT, "slow", "mender", 60_000, true));
        driver.advance(DEADLINE.plus(RETENTION).minus(TICK));
        send(event("a", PROSE));
        assertThat(outcomes()).containsExactly("a provider_timeout", "a provider_timeout");
        assertThat(requests()).isEmpty();

        driver.advance(TICK);
        assertThat(driver.entriesIn(Names.REPAIR_ATTEMPTS)).isZero();
        send(event("a", "n is 2"));
        answer(first, reply(GOOD));
        assertThat(outcomes()).isEmpty();
        assertThat(requests()).hasSize(1);
    }

    @Test
    void leavesTheAttemptUnusedWhenTheWorkerMadeNoCall() {
        send(event("a", PROSE));
        answer(theRequest(), new Completion.Failed(Failure.PAUSED));
        assertThat(outcomes()).containsExactly("a repair_paused");
        assertThat(counts()).containsExactly("10:00 total 1, tried 0, succeeded 0, completions 0");
        send(event("a", PROSE));
        answer(theRequest(), reply(GOOD));
        assertThat(outcomes()).containsExactly("a model_repair");
    }

    @Test
    void judgesByTheContractAsItIsWhenTheReplyComes() {
        send(event("stricter", PROSE));
        var stricter = theRequest();
        send(event("gone", PROSE));
        var gone = theRequest();
        contracts = requiring("m");
        answer(stricter, reply(GOOD));
        contracts = Contracts.of(List.of());
        answer(gone, reply(GOOD));
        assertThat(outcomes()).containsExactly("stricter no_json", "gone no_json");
    }

    @Test
    void reviewsWhatAReplyMakesTooLarge() {
        Map<String, String> replies = Map.of(
                "uncarried", "{\"n\":\"" + "x".repeat(MAX_BYTES) + "\"}",
                "valid", "{\"n\":\"" + "x".repeat(200_000) + "\"}",
                "invalid", "x ".repeat(100_000));
        for (String id : List.of("uncarried", "valid", "invalid")) {
            RawEvent event = event(id, PROSE);
            event.setContext("\"" + "c".repeat(400_000) + "\"");
            send(event);
            answer(theRequest(), reply(replies.get(id)));
        }
        assertThat(reviews())
                .allSatisfy(review -> assertThat(review.getContext()).hasSize(400_002))
                .extracting(ReviewEvent::getReason)
                .containsExactly("provider_error", "provider_error", "no_json");
        assertThat(counts()).containsExactly("10:00 total 3, tried 3, succeeded 0, completions 3");
        for (String topic : driver.topicsWritten()) {
            assertThat(driver.read(topic))
                    .as(topic)
                    .allMatch(record -> record.value() == null || record.value().length < MAX_BYTES);
        }
    }

    @Test
    void reviewsARecordOnWhoseReplySluiceFails() {
        send(event("poison", PROSE));
        answer(theRequest(), reply(GOOD));
        assertThat(outcomes()).containsExactly("poison no_json");
    }

    private static Contracts requiring(String field) {
        RepairPolicy policy = new RepairPolicy(Set.of(), Set.of(), Map.of(), Map.of(), RepairPolicy.ByModel.REGENERATE);
        String schema = "{\"type\":\"object\",\"required\":[\"" + field + "\"]}";
        return Contracts.of(
                List.of(Contract.of(new ContractId("note", "v1"), schema).with(policy)));
    }

    private static RawEvent event(String requestId, String output) {
        RawEvent event = new RawEvent();
        event.setRequestId(requestId);
        event.setSchema$(new SchemaRef("note", "1"));
        event.setOutput(output);
        event.setRequest("[{\"role\":\"user\",\"content\":\"Give n.\"}]");
        return event;
    }

    private static Completion reply(String text) {
        return new Completion.Reply(new Answer(text, Finish.FINISHED), "mender", 100L, 20L, 5);
    }

    private static RepairOrder order(TestRecord<String, byte[]> request) {
        return RepairOrder.read(TOPICS.repairRequests(), request.value());
    }

    private void send(RawEvent event) {
        driver.send(TOPICS.raw(), new TestRecord<>(null, PlainJson.write(event), driver.now()));
    }

    private void answer(TestRecord<String, byte[]> request, Completion completion) {
        byte[] value = order(request).answer(completion, MAX_BYTES);
        driver.send(TOPICS.arbiter(), new TestRecord<>(request.key(), value, driver.now()));
    }

    private List<TestRecord<String, byte[]>> requests() {
        return driver.read(TOPICS.repairRequests());
    }

    private TestRecord<String, byte[]> theRequest() {
        return assertThat(requests()).singleElement().actual();
    }

    private List<ReviewEvent> reviews() {
        return driver.read(TOPICS.review(), ReviewEvent.class);
    }

    /** The new deliveries by their route, and then the new reviews by their reason. */
    private List<String> outcomes() {
        List<String> outcomes = new ArrayList<>();
        driver.read(VALIDATED, ValidatedEvent.class)
                .forEach(event -> outcomes.add(event.getRequestId() + " " + event.getRoute()));
        reviews().forEach(review -> outcomes.add(review.getRequestId() + " " + review.getReason()));
        return outcomes;
    }

    private List<String> counts() {
        return driver.metrics().stream()
                .map(counts -> "%s total %d, tried %d, succeeded %d, completions %d"
                        .formatted(
                                counts.getWindowStart().toString().substring(11, 16),
                                counts.getTotal(),
                                counts.getRepairsTried(),
                                counts.getRepairsSucceeded(),
                                counts.getModelCompletions()))
                .toList();
    }
}
