package dev.sluice.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.intake.Parking;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionsTest {
    private static final Instant START = Instant.parse("2027-03-01T23:59:00Z");
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Map<String, byte[]> files = new HashMap<>();
    private Contracts contracts;
    private Driver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        put("v1.schema.json", "{\"properties\": {\"n\": {\"maximum\": 9}}}");
        put("v2.schema.json", "{}");
        put("v2.yaml", "convert: {v1: down.jslt}\ndeprecated: {sunset: 2027-03-01, replacement: v3}");
        put("down.jslt", "{\"n\": .count}");
        contracts = Contracts.load(SchemaSources.of(files));
        driver = new Driver(
                new TopologyOptions(
                        new Topics("sluice"),
                        () -> contracts,
                        GRACE,
                        OutputEncoder.PLAIN_JSON,
                        1 << 20,
                        new TopologyOptions.Windows(Duration.ofHours(1), Duration.ofHours(1), 10),
                        new TopologyOptions.Repairs(false, Duration.ofMinutes(2), Duration.ofDays(7)),
                        Driver.QUEUE),
                state,
                START);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void publishesCopiesAndCountsOnlyTheOriginals() {
        send("a", "v2", "{\"count\": 1}");
        send("b", "v2", "{\"count\": 10}");
        assertThat(driver.read("sluice.validated.note.v2", ValidatedEvent.class))
                .allSatisfy(record -> assertThat(record.getDeprecated()).isNotNull())
                .extracting(record -> record.getConversions().get(0).getErrors().size())
                .containsExactly(0, 1);
        assertThat(driver.read("sluice.validated.note.v1", ValidatedEvent.class))
                .extracting(copy -> copy.getConvertedFrom() + " " + copy.getPayload())
                .containsExactly("v2 {\"n\":1}");
        MetricsRecord counts = driver.metrics().get(0);
        assertThat(List.of(
                        counts.getTotal(),
                        counts.getDeprecated(),
                        counts.getConverted(),
                        counts.getConversionsFailed()))
                .containsExactly(2L, 2L, 1L, 1L);
    }

    @Test
    void sendsRecordsToReviewAfterTheSunset() {
        driver.advance(Duration.ofMinutes(1));
        send("a", "v2", "{\"count\": 1}");
        assertThat(driver.read("sluice.review", ReviewEvent.class))
                .extracting(ReviewEvent::getReason)
                .containsExactly("sunset");
    }

    @Test
    void aRecordWaitsForItsContractButNotForEver() {
        send("early", "v3", "{\"n\": 1}");
        send("never", "v4", "{\"n\": 1}");
        send("passing", "v1", "{\"n\": 1}");
        driver.advance(Duration.ofSeconds(1));
        assertThat(driver.read("sluice.validated.note.v1")).hasSize(1);
        put("v3.schema.json", "{}");
        contracts = Contracts.load(SchemaSources.of(files));
        send("later", "v3", "{\"n\": 1}");
        assertThat(driver.read("sluice.validated.note.v3"))
                .extracting(TestRecord::key)
                .containsExactly("early", "later");
        assertThat(driver.topicsWritten()).doesNotContain("sluice.dead-letter");
        driver.advance(GRACE);
        assertThat(driver.read("sluice.dead-letter"))
                .extracting(TestRecord::key)
                .containsExactly("never");
        assertThat(driver.entriesIn(Parking.STORE)).isZero();
    }

    private void put(String name, String text) {
        files.put("note/" + name, text.getBytes(StandardCharsets.UTF_8));
    }

    private void send(String id, String version, String output) {
        RawEvent event = new RawEvent();
        event.setRequestId(id);
        event.setSchema$(new SchemaRef("note", version));
        event.setOutput(output);
        driver.send("sluice.raw", new TestRecord<>(id, PlainJson.write(event), driver.now()));
    }
}
