package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.decision.Action;
import dev.sluice.topology.queue.QueueRecords;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class ReplayTest extends QueueFixture {
    private static final String USER = "operator";

    @Test
    void aPendingItemIsDeliveredOnceItsContractAllowsIt() {
        String id = hold(HIGH);
        contract(STRICT.replace('9', '5'), BY_MODEL);
        assertThat(decide(id, Action.REPLAY, USER, null)).isEqualTo("invalid maximum");
        assertThat(latestItem().getReview().getErrors().get(0).getMessage()).contains("5");
        assertThat(driver.read(TOPICS.repairRequests())).isEmpty();

        contract(RELAXED, NO_MODEL);
        assertThat(decide(id, Action.PREVIEW_REPLAY, USER, null)).isEqualTo("won replayed");
        assertThat(delivered()).isEmpty();
        assertThat(decide(id, Action.REPLAY, USER, null)).isEqualTo("won replayed");
        assertThat(decide(id, Action.REPLAY, USER, null)).isEqualTo("conflict already_decided");
        assertThat(delivered()).extracting(ValidatedEvent::getRoute).containsExactly("clean");
    }

    @Test
    void aResendThatRulesDeliverClosesItsItemAndNoOther() {
        String other = hold("{\"n\":11}");
        String id = hold(HIGH);
        contract(RELAXED, NO_MODEL);
        send("a", HIGH, "1");
        assertThat(latestItem().getStatus()).isEqualTo("superseded");
        assertThat(decide(id, Action.REPLAY, USER, null)).isEqualTo("conflict already_decided");
        assertThat(decide(id, Action.APPROVE, USER, GOOD)).isEqualTo("conflict already_decided");
        assertThat(delivered()).hasSize(1);
        assertThat(decide(other, Action.PREVIEW_REPLAY, USER, null)).isEqualTo("won replayed");
    }

    @Test
    void aDeadLetterIsDeliveredOnceAndCountsAsNoResponse() {
        var letter = letter(GOOD);
        assertThat(replay(letter, "early", false)).isEqualTo("invalid unknown_contract");
        contract(STRICT, NO_MODEL);
        assertThat(replay(letter, "preview", true)).isEqualTo("won replayed");
        assertThat(delivered()).isEmpty();
        assertThat(replay(letter, "first", false)).isEqualTo("won replayed");
        assertThat(replay(letter, "first", false)).isEqualTo("won replayed");
        assertThat(driver.metrics()).extracting(MetricsRecord::getTotal).containsOnly(0L);

        driver.advance(Duration.ofDays(89));
        assertThat(replay(letter, "second", false)).isEqualTo("conflict already_replayed");
        driver.advance(Duration.ofDays(3));
        assertThat(replay(letter, "third", false)).isEqualTo("invalid too_old");
        ValidatedEvent record = fromTheInput(VALIDATED, value -> PlainJson.read(value, ValidatedEvent.class));
        assertThat(record.getDecision().getUser()).isEqualTo(USER);
    }

    @Test
    void aDeadLetterThatIsHeldBuysOneCall() {
        var letter = letter("n is 1");
        contract(STRICT, BY_MODEL);
        assertThat(replay(letter, "first", false)).isEqualTo("won pending");
        assertThat(replay(letter, "second", false)).isEqualTo("conflict already_replayed");
        complete(reply(HIGH));
        assertThat(latestItem().getReview().getRepair().getReply()).isEqualTo(HIGH);
        assertThat(driver.read(TOPICS.review())).hasSize(1);
        assertThat(driver.metrics()).extracting(MetricsRecord::getTotal).containsOnly(0L);
    }

    @Test
    void aDeadLetterDoesNotOverruleAReviewer() {
        decide(hold(HIGH), Action.REJECT, "reviewer-1", null);
        var letter = letter(HIGH);
        contract(RELAXED, NO_MODEL);
        assertThat(replay(letter, "first", false)).isEqualTo("conflict already_decided");
    }

    @Test
    void aShortenedDeadLetterMakesNoCommand() {
        assertThat(QueueRecords.replay(TOPICS, letter("x".repeat(MAX_BYTES)), "first", USER, false))
                .isNull();
    }

    private ConsumerRecord<byte[], byte[]> letter(String output) {
        dropContract();
        send("a", output, null);
        driver.advance(Duration.ofSeconds(1));
        var letter =
                assertThat(driver.read(TOPICS.deadLetter())).singleElement().actual();
        return new ConsumerRecord<>(
                TOPICS.deadLetter(),
                0,
                0,
                letter.timestamp(),
                TimestampType.CREATE_TIME,
                0,
                0,
                letter.key().getBytes(UTF_8),
                letter.value(),
                letter.headers(),
                Optional.empty());
    }

    private String replay(ConsumerRecord<byte[], byte[]> letter, String id, boolean preview) {
        return ask(QueueRecords.replay(TOPICS, letter, id, USER, preview));
    }
}
