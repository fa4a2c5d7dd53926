package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.guarantees.Job.Kind;
import dev.sluice.app.guarantees.Outcome.Place;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forged records, to show that each guarantee can fail. */
class CheckerTest {
    private static final Job JOB = new Job(0, Kind.CLEAN, "v1", 77);

    private final Checker checker = new Checker(new Traffic(1, 0));

    @BeforeEach
    void oneInputIsSentAndCounted() throws IOException {
        checker.seeInput(0);
        checker.seeMetrics("window", window(1));
    }

    @Test
    void aRightDeliveryPasses() throws IOException {
        deliver(JOB.output(), 0);
        assertThat(checker.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        ":77, :501, Valid: .* breaks the rule",
        ":77, :7.5, Valid: .* fails the schema",
        "create_draft, delete_user, Valid: .* not allowed",
        ":77, :78, Faithful: .* other facts",
        "0.10, 0.1, Faithful: .* other facts"
    })
    void aWrongPayloadIsFound(String right, String wrong, String finding) throws IOException {
        deliver(JOB.output().replace(right, wrong), 0);
        assertThat(checker.findings()).anyMatch(found -> found.matches(finding));
    }

    @Test
    void aLostInputALostDecisionAndAWrongCountAreFound() throws IOException {
        deliver(JOB.output(), 0);
        checker.seeInput(1);
        checker.seeAnswer("a decision", true);
        checker.seeMetrics("window", window(2));
        assertThat(checker.findings().toString())
                .contains("first at input 1", "a decision was acknowledged, and is lost", "the metrics say");
    }

    @Test
    void aSecondReplayOfADeadLetterIsFound() throws IOException {
        Job early = new Job(1, Kind.TOO_EARLY, "v1", 77);
        var record =
                Outcome.JSON.readTree("{\"decision\": {\"action\": \"replay\", \"decision_id\": \"d\"}, \"payload\": "
                        + early.output() + "}");
        Outcome replay = new Outcome(Place.VALIDATED, "v1", 1, early, early.requestId(), record, 0);
        checker.see(replay);
        assertThat(checker.violations()).isEmpty();
        checker.see(replay);
        assertThat(checker.violations()).singleElement().asString().endsWith("is a second delivery");
    }

    @Test
    void aLongWaitIsFound() throws IOException {
        deliver(JOB.output(), 600_000);
        assertThat(checker.findings()).singleElement().asString().startsWith("NeverStalled");
    }

    private void deliver(String payload, long waited) throws IOException {
        var record = Outcome.JSON.readTree("{\"route\": \"clean\", \"changes\": [], \"payload\": " + payload + "}");
        checker.see(new Outcome(Place.VALIDATED, "v1", 0, JOB, JOB.requestId(), record, waited));
    }

    private static ObjectNode window(int count) {
        return Outcome.JSON
                .createObjectNode()
                .put("model", JOB.model())
                .put("total", count)
                .put("validated", count);
    }
}
