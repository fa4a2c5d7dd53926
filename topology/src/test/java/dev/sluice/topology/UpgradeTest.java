package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.events.AlertEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.decision.Action;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.queue.QueueRecords;
import dev.sluice.topology.repair.RepairOrder;
import dev.sluice.topology.store.FormatVersion;
import dev.sluice.topology.store.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Carries on from the stores and internal topics that a release left behind. See docs/upgrades.md. */
class UpgradeTest extends QueueFixture {
    private static final Path FIXTURE = Path.of("src/test/resources/releases/0.1.tsv");
    private static final int CLEAN = 100;

    /** The last value of one key. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Stored(String topic, byte[] key, byte[] value) {
        static Stored of(String line) {
            String[] cells = line.split("\t", -1);
            return new Stored(
                    cells[0],
                    Base64.getDecoder().decode(cells[1]),
                    Base64.getDecoder().decode(cells[2]));
        }

        TestRecord<String, byte[]> record() {
            return new TestRecord<>(new String(key, UTF_8), value);
        }
    }

    @BeforeAll
    static void rewriteIfAsked(@TempDir Path state) throws IOException {
        if (Boolean.getBoolean("sluice.test.rewrite")) {
            UpgradeTest release = new UpgradeTest();
            release.start(state);
            release.work();
            Files.createDirectories(FIXTURE.getParent());
            Files.write(FIXTURE, release.dump());
            release.stop();
        }
    }

    @Test
    void decidesAPendingItemAndKeepsADecision() throws IOException {
        restore("");
        assertThat(decide(item("pending").getReviewId(), Action.APPROVE, "reviewer-1", GOOD))
                .isEqualTo("won approved");
        String delivery = fromTheInput(VALIDATED, value -> new String(value, UTF_8));
        assertThat(delivery).contains(GOOD, "\"pending\"");
        assertThat(decide(item("decided").getReviewId(), Action.APPROVE, "reviewer-1", GOOD))
                .isEqualTo("conflict already_decided");
        assertThat(delivered()).isEmpty();
    }

    @Test
    void finishesAWaitingRepairAndBuysNoSecondCompletion() throws IOException {
        restore("");
        contract(STRICT, BY_MODEL);
        Stored request = stored(TOPICS.repairRequests()).get(0);
        byte[] result = RepairOrder.read(request.topic(), request.value()).answer(reply(GOOD), MAX_BYTES);
        driver.send(TOPICS.arbiter(), new TestRecord<>(request.record().key(), result, driver.now()));
        send("repaired", "prose", "1");

        assertThat(delivered()).extracting(ValidatedEvent::getRequestId).containsExactly("waiting", "repaired");
        assertThat(driver.read(TOPICS.repairRequests())).isEmpty();
    }

    @Test
    void addsToTheMetricsAndAlertsAgainstTheOldBaseline() throws IOException {
        restore("");
        send("next", GOOD, "1");
        assertThat(driver.metrics()).extracting(MetricsRecord::getTotal).containsExactly(CLEAN + 6L);

        driver.advance(Duration.ofHours(1));
        for (int i = 0; i < 50; i++) {
            send("worse" + i, "", "1");
        }
        driver.metrics();
        driver.advance(Duration.ofSeconds(15));
        driver.advance(Duration.ofSeconds(15));
        assertThat(driver.read(TOPICS.alerts(), AlertEvent.class))
                .extracting(alert -> alert.getBaselineTotal() > CLEAN)
                .containsExactly(true);
    }

    @Test
    void readsWhatWasOnItsWay() throws IOException {
        assertThat(stored(TOPICS.arbiter()))
                .extracting(message -> StoredFormat.ENVELOPE
                        .deserialize(message.topic(), message.value())
                        .getMessage()
                        .getClass()
                        .getSimpleName())
                .containsOnly("HeldAnswer", "DeliveredCopy");
        stored(TOPICS.metricDeltas()).forEach(delta -> driver.send(delta.topic(), delta.record()));
        assertThat(driver.metrics()).singleElement().matches(window -> window.getTotal() > 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "queue-items",
                "repair-attempts",
                "repair-waiting",
                "route-deltas",
                "gathered-deltas",
                "metric-totals",
                "alert-history"
            })
    void refusesAStoreOfAnotherFormat(String store) throws IOException {
        restore(store);
        assertThatThrownBy(() -> {
                    driver.metrics();
                    driver.advance(Duration.ofDays(31));
                })
                .rootCause()
                .hasMessageContaining("in format 2, and this release of Sluice reads format 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sluice.internal.arbiter", "sluice.internal.metric-deltas"})
    void refusesAMessageOfAnotherFormat(String topic) {
        byte[] two = {2};
        assertThatThrownBy(() ->
                        driver.send(topic, new TestRecord<>("key", two, new RecordHeaders().add("sluice.format", two))))
                .rootCause()
                .hasMessageContaining(topic + " holds a record in format 2");
    }

    private void work() {
        for (int i = 0; i < CLEAN; i++) {
            send("clean" + i, GOOD, "1");
        }
        send("pending", HIGH, "1");
        send("decided", HIGH, "1");
        decide(driver.read(TOPICS.review(), ReviewEvent.class).get(1).getReviewId(), Action.REJECT, "reviewer-1", null);
        contract(STRICT, BY_MODEL);
        send("repaired", "prose", "1");
        complete(reply(GOOD));
        send("waiting", "prose", "1");
        driver.metrics();
        send("not-yet-summed", GOOD, "1");
        driver.advance(Tally.FORWARD_INTERVAL);
        send("not-yet-forwarded", GOOD, "1");
    }

    private List<String> dump() {
        List<String> lines = new ArrayList<>();
        for (String topic : new TreeSet<>(driver.topicsWritten())) {
            if (topic.contains(".internal.") || topic.endsWith("-changelog")) {
                Map<String, byte[]> last = new TreeMap<>();
                driver.readBytes(topic)
                        .forEach(record -> last.put(encode(record.key().get()), record.value()));
                last.values().removeIf(value -> value == null);
                last.forEach((key, value) -> lines.add(String.join("\t", topic, key, encode(value))));
            }
        }
        return lines;
    }

    /** The values of the store that is named get a later format. */
    private void restore(String later) throws IOException {
        for (String topic : SluiceTopology.changelogs(TOPICS).keySet()) {
            String store = topic.substring("sluice-".length(), topic.lastIndexOf('-'));
            for (Stored entry : stored(topic)) {
                byte[] value = entry.value();
                if (store.equals(later) && value.length > 1) {
                    // In a timetable, the time at which it is due comes first.
                    value[value[0] == FormatVersion.CURRENT ? 0 : Long.BYTES] = 2;
                }
                driver.restore(store, entry.key(), value);
            }
        }
    }

    private static QueueItem item(String requestId) throws IOException {
        return stored(TOPICS.queue()).stream()
                .map(entry -> QueueRecords.item(entry.value()))
                .filter(item -> item.getReview().getRequestId().equals(requestId))
                .findFirst()
                .orElseThrow();
    }

    private static List<Stored> stored(String topic) throws IOException {
        return Files.readAllLines(FIXTURE).stream()
                .map(Stored::of)
                .filter(entry -> entry.topic().equals(topic))
                .toList();
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
