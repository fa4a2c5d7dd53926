package dev.sluice.topology;

import static dev.sluice.topology.decision.Action.APPROVE;
import static dev.sluice.topology.decision.Action.CLAIM;
import static dev.sluice.topology.decision.Action.MARK_RIGHT;
import static dev.sluice.topology.decision.Action.MARK_WRONG;
import static dev.sluice.topology.decision.Action.REGENERATE;
import static dev.sluice.topology.decision.Action.REJECT;
import static dev.sluice.topology.decision.Action.RELEASE;
import static dev.sluice.topology.decision.Action.REPLAY;
import static dev.sluice.topology.decision.Action.REVOKE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.event.Limits;
import dev.sluice.events.ChangeEntry;
import dev.sluice.events.ClaimEntry;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.RejectedEvent;
import dev.sluice.events.TrailEntry;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.decision.Action;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecisionsTest extends QueueFixture {
    private static final String ONE = "reviewer-1";
    private static final String TWO = "reviewer-2";

    @Test
    void deliversAnEditOnceAndCountsNoNewResponse() {
        String id = hold("```json\n" + HIGH + "\n```");
        assertThat(decide(id, APPROVE, ONE, null)).isEqualTo("invalid maximum");
        assertThat(decide(id, APPROVE, ONE, "{\"n\":99,\"n\":1}")).isEqualTo("invalid syntax");
        assertThat(decide(id, APPROVE, ONE, "{\"n\": 0.10}")).isEqualTo("won approved");
        assertThat(decide(id, APPROVE, TWO, GOOD)).isEqualTo("conflict already_decided");

        ValidatedEvent record = fromTheInput(VALIDATED, value -> PlainJson.read(value, ValidatedEvent.class));
        assertThat(record.getRoute()).isEqualTo("review");
        assertThat(record.getPayload()).isEqualTo("{\"n\":0.10}");
        assertThat(record.getDecision().getUser()).isEqualTo(ONE);
        assertThat(record.getChanges())
                .extracting(ChangeEntry::getKind)
                .containsExactly("fence_removed", "reviewer_changed");
        QueueItem item = latestItem();
        assertThat(item.getEdits()).containsExactly(new ChangeEntry("reviewer_changed", "/n", "10", "0.10"));
        assertThat(item.getTrail()).extracting(TrailEntry::getEvent).containsExactly("held", "approve");
        MetricsRecord counts = driver.metrics().get(0);
        assertThat(List.of(counts.getTotal(), counts.getValidated(), counts.getApproved()))
                .containsExactly(1L, 0L, 1L);
    }

    @Test
    void anItemWhoseContextIsNestedToTheLimitCanBeReadAndApproved() {
        String context = "[".repeat(Limits.MAX_EVENT_DEPTH - 1) + "]".repeat(Limits.MAX_EVENT_DEPTH - 1);
        send("a", HIGH, context);

        QueueItem item = latestItem();
        assertThat(item.getReview().getContext()).isEqualTo(context);
        assertThat(decide(item.getReviewId(), APPROVE, ONE, GOOD)).isEqualTo("won approved");
        assertThat(delivered()).extracting(ValidatedEvent::getContext).containsExactly(context);
        assertThat(latestItem().getStatus()).isEqualTo("approved");
    }

    @Test
    void anApprovalMeetsTheRulesAndActionsToo() {
        contract(RELAXED, NO_MODEL + """
                actions: {at: /n, allow: [draft], needs_approval: [delete]}
                rules: [{id: plain, require: '!has(payload.force)', message: no force}]""");
        String id = hold("{\"n\":\"delete\"}");
        assertThat(decide(id, APPROVE, ONE, "{\"n\":\"wipe\"}")).isEqualTo("invalid action_not_allowed");
        assertThat(decide(id, APPROVE, ONE, "{\"n\":\"draft\",\"force\":1}")).isEqualTo("invalid plain");
        assertThat(decide(id, APPROVE, ONE, null)).isEqualTo("won approved");
        assertThat(delivered()).extracting(ValidatedEvent::getPayload).containsExactly("{\"n\":\"delete\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"n\":1,\"more\":[1,", "{\"n\":1,\"more\":[1, ...]}", "{\"n\":1}\n{\"n\":2}", ""})
    void anUnsureReadingNeedsAPayload(String output) {
        send("a", output, null);
        QueueItem item = latestItem();
        assertThat(item.getNeedsPayload()).isTrue();
        assertThat(decide(item.getReviewId(), APPROVE, ONE, null)).isEqualTo("invalid needs_payload");
        assertThat(decide(item.getReviewId(), APPROVE, ONE, GOOD)).isEqualTo("won approved");
    }

    @Test
    void theSameIdGetsTheSameVerdictWhateverHasChanged() {
        String id = hold(HIGH);
        DecisionEvent early = new DecisionEvent(id, "approve", "early", ONE, null, null);
        DecisionEvent late = new DecisionEvent(id, "approve", "late", ONE, null, null);
        assertThat(ask(early)).isEqualTo("invalid maximum");
        contract(RELAXED, NO_MODEL);
        assertThat(List.of(ask(early), ask(late), ask(late)))
                .containsExactly("invalid maximum", "won approved", "won approved");
        late.setAction("reject");
        assertThat(ask(late)).isEqualTo("conflict decision_id_reused");
        assertThat(delivered()).hasSize(1);
    }

    @Test
    void aClaimHoldsUntilItIsGivenUpRevokedOrLapses() {
        String id = hold(HIGH);
        assertThat(decide(id, CLAIM, ONE, null)).isEqualTo("won pending");
        assertThat(latestItem().getClaim())
                .isEqualTo(new ClaimEntry(ONE, driver.now().plus(Driver.QUEUE.claim())));
        for (Action action : List.of(CLAIM, RELEASE, REJECT, REPLAY)) {
            assertThat(decide(id, action, TWO, null)).isEqualTo("conflict claimed");
        }
        decide(id, RELEASE, ONE, null);
        assertThat(decide(id, CLAIM, TWO, null)).isEqualTo("won pending");
        decide(id, REVOKE, "operator", null);
        assertThat(decide(id, CLAIM, ONE, null)).isEqualTo("won pending");
        driver.advance(Driver.QUEUE.claim());
        assertThat(decide(id, REGENERATE, TWO, null)).isEqualTo("won sent_back");

        RejectedEvent record = fromTheInput(TOPICS.rejected(), value -> PlainJson.read(value, RejectedEvent.class));
        assertThat(List.of(
                        record.getOutput(),
                        record.getRequest(),
                        record.getContext(),
                        record.getDecision().getComment()))
                .containsExactly(HIGH, REQUEST, "1", "why");
    }

    @Test
    void decisionsWrittenDirectlyPassTheSameChecks() {
        String id = hold(HIGH);
        String approve = "{\"review_id\":\"" + id + "\",\"action\":\"approve\",\"payload\":";
        for (String bad : Arrays.asList(
                null,
                "not json",
                "{}",
                "{\"review_id\":\"x\",\"action\":\"ok\"}",
                approve + '"' + "x".repeat(MAX_BYTES) + "\"}")) {
            assertThat(write(bad)).isEqualTo("invalid malformed");
        }
        assertThat(write("{\"review_id\":\"x\",\"action\":\"reject\"}")).isEqualTo("not_found not_found");
        assertThat(write(approve + HIGH + "}")).isEqualTo("invalid maximum");
        assertThat(write(approve + GOOD + "}")).isEqualTo("won approved");
        assertThat(write(approve + GOOD + "}")).isEqualTo("conflict already_decided");
        assertThat(delivered()).hasSize(1);
    }

    @Test
    void aResendJoinsItsItemAndCannotReopenItUntilItIsForgotten() {
        String id = hold(HIGH);
        driver.advance(Duration.ofDays(4000));
        for (int copy = 0; copy < 25; copy++) {
            send("a", HIGH, "2");
        }
        QueueItem item = latestItem();
        assertThat(item.getResends()).isEqualTo(25);
        assertThat(item.getTrail())
                .hasSize(20)
                .last()
                .extracting(TrailEntry::getDetail)
                .asString()
                .endsWith("another context");
        decide(id, APPROVE, ONE, GOOD);
        assertThat(delivered()).extracting(ValidatedEvent::getContext).containsExactly("1");
        latestItem();

        send("a", HIGH, "3");
        assertThat(driver.read(TOPICS.review())).hasSize(27);
        assertThat(driver.read(TOPICS.queue())).isEmpty();
        driver.advance(Driver.QUEUE.retention());
        assertThat(driver.read(TOPICS.queue()))
                .singleElement()
                .extracting(TestRecord::value)
                .isNull();
        assertThat(driver.entriesIn(Names.QUEUE_ITEMS) + driver.entriesIn(Names.GIVEN_VERDICTS))
                .isZero();
    }

    @Test
    void aRepairedResendClosesItsItem() {
        String id = hold("n is 1");
        contract(STRICT, BY_MODEL);
        send("a", "n is 1", null);
        complete(reply(GOOD));
        assertThat(latestItem().getStatus()).isEqualTo("superseded");
        assertThat(decide(id, APPROVE, ONE, GOOD)).isEqualTo("conflict already_decided");
        assertThat(delivered()).hasSize(1);
    }

    @Test
    void noRepairDeliversWhatAReviewerHasDecided() {
        String id = hold("n is 1");
        contract(STRICT, BY_MODEL);
        send("a", "n is 1", null);
        assertThat(decide(id, REJECT, ONE, null)).isEqualTo("won rejected");
        complete(reply(GOOD));
        send("a", "n is 1", null);
        assertThat(delivered()).isEmpty();
        assertThat(driver.read(TOPICS.review())).hasSize(3);
    }

    @Test
    void aShortenedItemDeliversNothingPartial() {
        String big = "x".repeat(MAX_BYTES);
        String cut = hold("{\"n\":10,\"text\":\"" + big + "\"}");
        contract(RELAXED, NO_MODEL);
        assertThat(decide(cut, APPROVE, ONE, null)).isEqualTo("invalid needs_payload");
        assertThat(decide(cut, REPLAY, ONE, null)).isEqualTo("invalid shortened");
        assertThat(decide(cut, APPROVE, ONE, GOOD)).isEqualTo("won approved");

        send("b", "{}", '"' + big + '"');
        String withoutContext = latestItem().getReviewId();
        assertThat(decide(withoutContext, APPROVE, ONE, GOOD)).isEqualTo("invalid shortened");
        assertThat(decide(withoutContext, REJECT, ONE, null)).isEqualTo("won rejected");
    }

    @Test
    void samplesAShareOfDeliveriesAndForgetsThoseLeftUnmarked() {
        contract(STRICT, NO_MODEL + "audit_sample: 0.25");
        for (int i = 0; i < 400; i++) {
            send("r" + i % 200, GOOD, null);
        }
        assertThat(delivered()).hasSize(400);
        List<QueueItem> samples = driver.read(TOPICS.queue(), QueueItem.class);
        assertThat(samples)
                .hasSizeBetween(30, 70)
                .extracting(QueueItem::getReviewId)
                .doesNotHaveDuplicates();
        String id = samples.get(0).getReviewId();
        assertThat(decide(id, APPROVE, ONE, GOOD)).isEqualTo("invalid wrong_kind");
        assertThat(decide(id, MARK_WRONG, ONE, null)).isEqualTo("won wrong");
        assertThat(decide(id, MARK_RIGHT, ONE, null)).isEqualTo("conflict already_decided");
        assertThat(driver.metrics().get(0).getAuditedWrong()).isOne();
        assertThat(delivered()).isEmpty();

        driver.advance(Driver.QUEUE.auditRetention());
        samples.forEach(sample -> driver.advance(Duration.ofSeconds(1)));
        assertThat(driver.read(TOPICS.queue()))
                .filteredOn(record -> record.value() == null)
                .hasSize(samples.size() - 1);
    }

    @Test
    void samplesApprovalsToo() {
        contract(STRICT, NO_MODEL + "audit_sample: 1");
        decide(hold(HIGH), APPROVE, ONE, GOOD);
        QueueItem sample = latestItem();
        assertThat(List.of(
                        sample.getKind(), sample.getRoute(), sample.getReview().getBestReading()))
                .containsExactly("audit", "review", GOOD);
    }

    @Test
    void aWrittenEditIsNeverPassedOver() {
        String approve = "{\"review_id\":\"" + hold(HIGH) + "\",\"action\":\"approve\",";
        contract(RELAXED, NO_MODEL);
        for (String edit : List.of(
                "\"paylod\":" + GOOD,
                "\"edited\":\" [1]\"",
                "\"Payload\":7",
                "\"payload_text\":\"{n: 1}\"",
                "\"payload_text\":\"{}\",\"payload\":{}")) {
            assertThat(write(approve + edit + "}")).as(edit).isEqualTo("invalid malformed");
        }
        assertThat(write(approve + "\"team\":\"a\",\"payload\":null,\"payload_text\":\"{\\\"n\\\":\\n0.10}\"}"))
                .isEqualTo("won approved");
        assertThat(delivered()).extracting(ValidatedEvent::getPayload).containsExactly("{\"n\":0.10}");
    }

    @Test
    void theTopicTakesTheWordsOfTheApiButNoActionOfAnOperator() {
        String decision = "{\"review_id\":\"" + hold(HIGH) + "\",\"action\":\"%s\"}";
        contract(RELAXED, NO_MODEL);
        for (String action : List.of("replay", "preview_replay", "revoke")) {
            assertThat(write(decision.formatted(action))).isEqualTo("invalid malformed");
        }
        assertThat(write(decision.formatted("wrong"))).isEqualTo("invalid wrong_kind");
        assertThat(delivered()).isEmpty();
    }

    private String write(String decision) {
        byte[] value = decision == null ? null : decision.getBytes(UTF_8);
        driver.send(TOPICS.decisions(), new TestRecord<>("any key", value, driver.now()));
        return verdict();
    }
}
