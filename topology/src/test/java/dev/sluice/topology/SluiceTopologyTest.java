package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.TopologyDescription;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SluiceTopologyTest {
    private static final Instant START = Instant.parse("2030-05-01T10:00:10Z");
    private static final int MAX_BYTES = 524_288;
    private static final String VALIDATED = "sluice.validated.note.v1";
    private static final String GOOD = "{\"n\":1}";
    private static final String BAD = "{}";
    private static final Contracts CONTRACTS = Contracts.of(
            List.of(Contract.of(new ContractId("note", "v1"), "{\"type\":\"object\",\"required\":[\"n\"]}")));

    /** Fails on one request, as a bug would. */
    private static final OutputEncoder ENCODER = (topic, record) -> {
        if (record.hasField("request_id") && record.get("request_id").equals("poison")) {
            throw new StackOverflowError("secret");
        }
        return PlainJson.write(record);
    };

    private static final TopologyOptions OPTIONS = new TopologyOptions(
            new Topics("sluice"),
            () -> CONTRACTS,
            Duration.ZERO,
            ENCODER,
            MAX_BYTES,
            new TopologyOptions.Windows(Duration.ofMinutes(1), Duration.ofHours(1), 3),
            new TopologyOptions.Repairs(false, Duration.ofMinutes(2), Duration.ofDays(7)),
            Driver.QUEUE);

    private Driver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        driver = new Driver(OPTIONS, state, START);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void keepsTheNamesByWhichStateIsFound() {
        assertThat(SluiceTopology.build(OPTIONS).describe().subtopologies())
                .extracting(part -> String.join(
                        " ",
                        part.nodes().stream()
                                .map(TopologyDescription.Node::name)
                                .sorted()
                                .toList()))
                .containsExactly(
                        "arbiter-out clean dead-letter-out intake parse raw-in repair-by-rule route route-deltas-out rules validate validated-out",
                        "arbiter arbiter-dead-letter-out arbiter-deltas-out arbiter-in arbiter-samples-out arbiter-validated-out queue-out rejected-out repair-requests-out review-out verdicts-out",
                        "alerts alerts-out deltas-in metrics-out sum-metrics",
                        "commands-out decision-intake decisions-in malformed-out");
        send(event("a", "m", GOOD), START);
        send(event("b", "m", BAD), START);
        driver.metrics();
        assertThat(driver.topicsWritten())
                .containsExactlyInAnyOrder(
                        VALIDATED,
                        "sluice.review",
                        "sluice.metrics",
                        "sluice.internal.arbiter",
                        "sluice.internal.metric-deltas",
                        "sluice.internal.queue",
                        "sluice-queue-items-changelog",
                        "sluice-route-deltas-changelog",
                        "sluice-arbiter-deltas-changelog",
                        "sluice-gathered-deltas-changelog",
                        "sluice-alert-history-changelog",
                        "sluice-metric-totals-changelog");
        assertThat(SluiceTopology.changelogs(OPTIONS.topics()).keySet())
                .containsExactlyInAnyOrder(
                        "sluice-parked-changelog",
                        "sluice-parked-decisions-changelog",
                        "sluice-route-deltas-changelog",
                        "sluice-arbiter-deltas-changelog",
                        "sluice-repair-attempts-changelog",
                        "sluice-repair-waiting-changelog",
                        "sluice-queue-items-changelog",
                        "sluice-given-verdicts-changelog",
                        "sluice-gathered-deltas-changelog",
                        "sluice-alert-history-changelog",
                        "sluice-metric-totals-changelog");
    }

    @Test
    void passesKeyAndHeadersOnButNotTheSchemaId() {
        for (String output : List.of(GOOD, BAD)) {
            RecordHeaders headers = new RecordHeaders();
            headers.add("traceparent", "t".getBytes(UTF_8)).add("flag", null).add("__value_schema_id", new byte[17]);
            send(new TestRecord<>("k", event("a", "m", output), headers, START));
        }
        for (String topic : List.of(VALIDATED, "sluice.review")) {
            assertThat(driver.read(topic)).singleElement().satisfies(record -> {
                assertThat(record.key()).isEqualTo("k");
                assertThat(record.headers()).extracting(header -> header.key()).containsExactly("traceparent", "flag");
            });
        }
        assertThat(driver.read("sluice.internal.arbiter"))
                .extracting(TestRecord::key)
                .containsExactly(ReviewIds.keyOfRequest("a"));
    }

    @Test
    void holdsTheOutputUntouched() {
        String output = "half a pair \uD83D and\na line";
        send(event("a", "m", output), START);
        assertThat(PlainJson.read(driver.read("sluice.review").get(0).value(), ReviewEvent.class)
                        .getOutput())
                .isEqualTo(output);
    }

    @Test
    void deadLettersWhatIsNoEventAndGoesOn() {
        byte[] junk = {(byte) 0xFF, 0, 1};
        send(junk, START);
        send(null, START);
        send(event("poison", "m", GOOD), START);
        send(event("poison", "m", BAD), START);
        send(event("next", "m", GOOD), START);

        var dead = driver.read("sluice.dead-letter");
        assertThat(dead)
                .extracting(record -> header(record, SluiceHeaders.CAUSE))
                .containsExactly("not_an_event", "not_an_event", "internal_error", "internal_error");
        assertThat(dead.get(0).value()).isEqualTo(junk);
        assertThat(dead.get(1).value()).isNull();
        assertThat(header(dead.get(2), SluiceHeaders.MESSAGE)).doesNotContain("secret");
        assertThat(PlainJson.read(driver.read(VALIDATED).get(0).value(), ValidatedEvent.class)
                        .getRequestId())
                .isEqualTo("next");
        assertThat(driver.metrics()).extracting(MetricsRecord::getDeadLetters).containsExactlyInAnyOrder(0L, 4L);
    }

    @Test
    void shortensWhatWouldOutgrowItsTopicAndSaysWhereTheOriginalIs() {
        String big = "x".repeat(MAX_BYTES);
        send(event("held", "m", big), START);
        send(event("valid", "m", "{\"n\":\"" + big + "\"}"), START);
        send(new TestRecord<>(big, event("key", "m", BAD), START));

        byte[] review = driver.read("sluice.review").get(0).value();
        assertThat(review.length).isLessThan(MAX_BYTES);
        assertThat(PlainJson.read(review, ReviewEvent.class).getErrors().get(0).getMessage())
                .endsWith("sluice.raw, partition 0, offset 0");
        assertThat(driver.read("sluice.dead-letter")).hasSize(2).allSatisfy(record -> {
            assertThat(record.key()).isNull();
            assertThat(record.value().length).isLessThan(MAX_BYTES);
            assertThat(header(record, SluiceHeaders.CAUSE)).isEqualTo("too_large");
            assertThat(header(record, SluiceHeaders.SHORTENED)).contains("sluice.raw, partition 0, offset");
        });
    }

    @Test
    void publishesTotalsWithoutFurtherTraffic() {
        send(event("a", "m", GOOD), START);
        assertThat(driver.metrics()).extracting(MetricsRecord::getTotal).containsExactly(1L);
        send(event("b", "m", GOOD), START);
        send(event("c", "m", BAD), START);
        send(event("d", "m", "no"), START);
        assertThat(driver.metrics()).singleElement().satisfies(counts -> {
            assertThat(counts.getWindowStart()).isEqualTo("2030-05-01T10:00:00Z");
            assertThat(counts.getTotal()).isEqualTo(4);
            assertThat(counts.getJsonParseRate()).isEqualTo(0.75);
            assertThat(counts.getSchemaValidRate()).isEqualTo(0.5);
            assertThat(counts.getManualReviewRate()).isEqualTo(0.5);
        });
        assertThat(driver.metrics()).isEmpty();
    }

    @Test
    void countsLateRecordsInTheirWindowAndIncredibleTimesNow() {
        send(event("future", "m", GOOD), START.plus(Duration.ofDays(900)));
        send(event("ancient", "m", GOOD), Instant.EPOCH);
        send(event("late", "m", BAD), START.minusSeconds(120));
        assertThat(driver.metrics())
                .extracting(counts -> counts.getWindowStart() + " " + counts.getTotal())
                .containsExactly("2030-05-01T09:58:00Z 1", "2030-05-01T10:00:00Z 2");
        assertThat(driver.read(VALIDATED)).extracting(TestRecord::getRecordTime).containsExactly(START, START);
    }

    @Test
    void countsGroupsPastTheCapAsOtherAndForgetsOldWindows() {
        for (String model : List.of("a", "b", "c", "d", "e", "a")) {
            send(event("id", model, GOOD), START);
        }
        assertThat(driver.metrics())
                .extracting(counts -> counts.getModel() + counts.getTotal())
                .containsExactly("a2", "b1", "c1", "other2");
        driver.advance(Duration.ofHours(1));
        assertThat(driver.entriesIn(Names.METRIC_TOTALS)).isEqualTo(4);
        driver.advance(Duration.ofHours(1));
        assertThat(driver.entriesIn(Names.METRIC_TOTALS)).isZero();
    }

    @Test
    void alertsOnceOnARegressionAndOnceOnItsEnd() {
        minuteOfTraffic(200, 2);
        minuteOfTraffic(200, 80);
        minuteOfTraffic(200, 80);
        List<AlertEvent> raised = driver.read("sluice.alerts", AlertEvent.class);
        assertThat(raised)
                .extracting(AlertEvent::getMessage)
                .containsExactly("note:v1, m, prompt unknown: schema_valid_rate has worsened to 60.0% in 200 responses,"
                        + " against 99.0% in 200 before");

        minuteOfTraffic(200, 2);
        minuteOfTraffic(200, 2);
        assertThat(driver.read("sluice.alerts", AlertEvent.class))
                .extracting(alert -> alert.getStatus() + " " + alert.getAlertId())
                .containsExactly("recovered " + raised.get(0).getAlertId());

        driver.advance(Duration.ofDays(31));
        assertThat(driver.entriesIn(Names.ALERT_HISTORY)).isZero();
    }

    private void minuteOfTraffic(int total, int invalid) {
        for (int i = 0; i < total; i++) {
            send(event(driver.now() + "-" + i, "m", i < invalid ? BAD : GOOD), driver.now());
        }
        for (int step = 0; step < 12; step++) {
            driver.advance(Duration.ofSeconds(5));
        }
    }

    private static byte[] event(String requestId, String model, String output) {
        RawEvent event = new RawEvent();
        event.setRequestId(requestId);
        event.setSchema$(new SchemaRef("note", "1"));
        event.setModel(model);
        event.setOutput(output);
        return PlainJson.write(event);
    }

    private void send(byte[] value, Instant time) {
        send(new TestRecord<>(null, value, time));
    }

    private void send(TestRecord<String, byte[]> record) {
        driver.send("sluice.raw", record);
    }

    private static String header(TestRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}
