package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.InputDecoder;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.intake.Parking;
import dev.sluice.topology.intake.Reception;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A value here is the name of a schema, a bar, and JSON. */
class ReceptionTest {
    private static final String VALIDATED = "sluice.validated.note.v1";
    private static final String DEAD = "sluice.dead-letter";

    private final Set<String> known = new HashSet<>(Set.of("cached"));
    private final Set<String> missing = new HashSet<>();
    private long contractsKnownAt = Long.MAX_VALUE;

    @AutoClose
    private Driver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        Contracts contracts = Contracts.load(SchemaSources.of(Map.of("note/v1.schema.json", "{}".getBytes(UTF_8))));
        driver = new Driver(
                new TopologyOptions(
                        new Topics("sluice"),
                        () -> contracts,
                        Duration.ofSeconds(5),
                        OutputEncoder.PLAIN_JSON,
                        1 << 20,
                        new TopologyOptions.Windows(Duration.ofHours(1), Duration.ofHours(1), 10),
                        new TopologyOptions.Repairs(false, Duration.ofMinutes(2), Duration.ofDays(7)),
                        Driver.QUEUE,
                        new TopologyOptions.Inputs(
                                (value, headers, event, since) -> decode(value), () -> contractsKnownAt)),
                state,
                Instant.parse("2027-01-01T00:00:00Z"));
    }

    @Test
    void recordsWaitOutAnyOutageWhileOthersPassAndKeepTheirOrder() {
        List<String> order = IntStream.range(0, 200).mapToObj(i -> "r" + i).toList();
        order.subList(0, 199).forEach(id -> send(id, "new", "v1"));
        send("passing", "cached", "v1");
        driver.advance(Duration.ofDays(40));
        assertThat(keys(VALIDATED)).containsExactly("passing");

        known.add("new");
        send("r199", "new", "v1");
        drain();
        assertThat(keys(VALIDATED)).isEqualTo(order);
        assertThat(driver.topicsWritten()).doesNotContain(DEAD);
    }

    @Test
    void moreSchemasThanLinesStillGetOneOutcomeEach() {
        List<String> ids = IntStream.range(0, 150).mapToObj(i -> "s" + i).toList();
        ids.forEach(id -> send(id, id, "v1"));
        known.add("s70");
        List<String> early = new ArrayList<>();
        for (int tick = 0; tick < 5; tick++) {
            driver.advance(Reception.TICK);
            early.addAll(keys(VALIDATED));
        }
        assertThat(early).containsExactly("s70");

        missing.addAll(ids);
        drain();
        assertThat(driver.read(DEAD)).hasSize(149).allSatisfy(letter -> {
            assertThat(new String(letter.value(), UTF_8)).startsWith(letter.key() + "|");
            assertThat(SluiceHeaders.text(letter.headers(), SluiceHeaders.CAUSE))
                    .isEqualTo("unknown_schema");
        });
    }

    @Test
    void aContractIsUnknownOnlyOnceItsSourceHasBeenRead() {
        contractsKnownAt = driver.now().toEpochMilli() - 1;
        send("waiting", "cached", "v2");
        driver.advance(Duration.ofDays(1));
        assertThat(driver.topicsWritten()).doesNotContain(DEAD);

        contractsKnownAt = driver.now().toEpochMilli();
        drain();
        assertThat(keys(DEAD)).containsExactly("waiting");
    }

    @Test
    void aDecisionWaitsForItsSchemaToo() {
        byte[] decision = "new|{\"review_id\": \"x\", \"action\": \"reject\", \"decision_id\": \"d\"}".getBytes(UTF_8);
        driver.send("sluice.review-decisions", new TestRecord<>("k", decision));
        driver.advance(Duration.ofDays(1));
        assertThat(driver.entriesIn(Parking.DECISIONS_STORE)).isOne();

        known.add("new");
        driver.advance(Reception.TICK);
        assertThat(driver.read(new Topics("sluice").verdicts(), VerdictEvent.class))
                .extracting(VerdictEvent::getDecisionId)
                .containsExactly("d");
    }

    private InputDecoder.Decoded decode(byte[] value) {
        String[] parts = new String(value, UTF_8).split("\\|", 2);
        if (known.contains(parts[0])) {
            return new InputDecoder.Json(parts[1].getBytes(UTF_8), parts[0]);
        }
        return missing.contains(parts[0])
                ? new InputDecoder.Refused(Cause.UNKNOWN_SCHEMA, "no such schema")
                : new InputDecoder.Pending(parts[0]);
    }

    private void drain() {
        for (int tick = 0; tick < 400 && driver.entriesIn(Parking.STORE) > 0; tick++) {
            driver.advance(Reception.TICK);
        }
        assertThat(driver.entriesIn(Parking.STORE)).isZero();
    }

    private List<String> keys(String topic) {
        return driver.read(topic).stream().map(TestRecord::key).toList();
    }

    private void send(String id, String schema, String version) {
        String value = """
                %s|{"request_id": "%s", "schema": {"name": "note", "version": "%s"}, "output": "{\\"n\\": 1}"}\
                """.formatted(schema, id, version);
        driver.send("sluice.raw", new TestRecord<>(id, value.getBytes(UTF_8), driver.now()));
    }
}
