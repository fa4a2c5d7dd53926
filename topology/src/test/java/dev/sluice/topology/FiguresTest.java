package dev.sluice.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.events.FaultEntry;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.SplitEntry;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.DeltaStore;
import dev.sluice.topology.metrics.MetricTotals;
import dev.sluice.topology.metrics.Tally;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiguresTest {
    private static final Contracts CONTRACTS = Contracts.of(List.of(Contract.of(new ContractId("list", "v1"), """
            {"type": "object", "additionalProperties": {"type": "array", "items": {"enum": ["x"]}}}""")));
    private static final String GOOD = "{\"a\": [\"x\"]}";

    private Driver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        TopologyOptions options = new TopologyOptions(
                new Topics("sluice"),
                () -> CONTRACTS,
                Duration.ZERO,
                OutputEncoder.PLAIN_JSON,
                524_288,
                new TopologyOptions.Windows(Duration.ofMinutes(1), Duration.ofHours(1), 3),
                new TopologyOptions.Repairs(false, Duration.ofMinutes(2), Duration.ofDays(7)),
                Driver.QUEUE);
        driver = new Driver(options, state, Instant.parse("2030-05-01T10:00:10Z"));
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void splitsTheRatesAndNamesEachFaultOnceForAResponse() {
        send("shop", 249L, "```json\n" + GOOD + "\n```");
        send("shop", 250L, "```json\n{\"a\": [\"X\", \"X\"],}\n```");
        driver.metrics();
        send("blog", 64_000L, "{\"a\": [\"y\", \"z\"], \"b\": [\"x\", \"y\"]}");
        send("shop", Long.MAX_VALUE, "{\"a\": [\"x\", \"x\", \"y\"]}");

        MetricsRecord record = driver.metrics().get(0);
        assertThat(record.getByProject())
                .extracting(entry -> entry.getValue() + " " + entry.getTotal() + " " + entry.getReviewed() + " "
                        + entry.getRepairSuccessRate())
                .containsExactly("shop 3 1 1.0", "blog 1 1 null");
        assertThat(record.getByInputLength())
                .extracting(SplitEntry::getValue)
                .containsExactlyInAnyOrder("0-249", "250-999", "64000+", "unknown");
        assertThat(record.getInputTokens()).isEqualTo(249 + 250 + 64_000);
        assertThat(record.getFailureReasons()).containsExactly(new FaultEntry("schema", 2L));
        assertThat(record.getFailingFields()).containsExactly(new FaultEntry("/a/*", 2L), new FaultEntry("/b/*", 1L));
        assertThat(record.getRepairKinds())
                .containsExactlyInAnyOrder(new FaultEntry("comma_removed", 1L), new FaultEntry("enum_case", 1L));
    }

    @Test
    void aFloodOfLabelsBloatsNothingAndHidesNoRealOne() {
        int flood = DeltaStore.MAX_BYTES / 100;
        for (int i = 0; i < flood; i++) {
            send("project-" + i + "-".repeat(900), 1L, i < 100 ? "{\"key" + i + "\": [\"y\"]}" : GOOD);
        }
        assertThat(driver.topicsWritten())
                .as("passed on before the clock moved")
                .contains("sluice.internal.metric-deltas");
        driver.metrics();
        for (int i = 0; i < 5; i++) {
            send("real", 1L, "{\"real\": [\"y\"]}");
        }

        MetricsRecord record = driver.metrics().get(0);
        assertThat(record.getTotal()).isEqualTo(flood + 5);
        assertThat(record.getByProject()).hasSize(MetricTotals.MAX_NAMES + 1);
        assertThat(record.getByProject().stream()
                        .mapToLong(SplitEntry::getTotal)
                        .sum())
                .isEqualTo(flood + 5);
        assertThat(record.getByProject().get(0).getValue()).isEqualTo("real");
        assertThat(record.getFailingFields())
                .startsWith(new FaultEntry("/real/*", 5L))
                .endsWith(new FaultEntry("other", 51L));
        assertThat(PlainJson.write(record).length).isLessThan(40_000);
    }

    @Test
    void theGroupsPastTheCapShareOneUpdateOfTheirTotal() {
        for (int i = 0; i < 200; i++) {
            RawEvent event = event("shop", 1L, GOOD);
            event.setModel("model-" + i);
            send(event);
        }
        driver.advance(Tally.FORWARD_INTERVAL);
        driver.advance(MetricTotals.SUM_INTERVAL);

        assertThat(driver.read("sluice.metrics", MetricsRecord.class))
                .extracting(record -> record.getModel() + " " + record.getTotal())
                .containsExactly("model-0 1", "model-1 1", "model-2 1", "other 197");
    }

    @Test
    void expiryDropsOnlyTheWindowsThatTakeNoMoreCounts() {
        driver.advance(Duration.ofSeconds(51));
        send("shop", 1L, GOOD);
        driver.metrics();
        driver.advance(Duration.ofSeconds(15));
        send("shop", 1L, GOOD);
        assertThat(driver.metrics().get(0).getTotal()).isEqualTo(2);

        driver.advance(Duration.ofHours(2));
        assertThat(driver.entriesIn(Names.METRIC_TOTALS)).isZero();
    }

    private void send(String project, Long inputTokens, String output) {
        send(event(project, inputTokens, output));
    }

    private static RawEvent event(String project, Long inputTokens, String output) {
        RawEvent event = new RawEvent();
        event.setRequestId("request");
        event.setSchema$(new SchemaRef("list", "1"));
        event.setProject(project);
        event.setInputTokens(inputTokens);
        event.setOutput(output);
        return event;
    }

    private void send(RawEvent event) {
        driver.send("sluice.raw", new TestRecord<>(null, PlainJson.write(event), driver.now()));
    }
}
