package dev.sluice.app.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.http.Refusal;
import dev.sluice.events.MetricsRecord;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.metrics.Slot;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionsTest {
    private static final Instant NOW = Instant.parse("2030-05-01T10:20:00Z");

    private Archive archive;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        archive = new Archive(folder);
    }

    @AfterEach
    void close() {
        archive.close();
    }

    @Test
    void countsEachWindowOnceWhetherOrNotItsHourIsSummed() {
        store(IntStream.rangeClosed(1, 300)
                .mapToObj(age -> window(age, "m", "v1", 10, 1))
                .toList());
        archive.tidy(NOW);
        assertThat(report("since=200m").at("/overall/total").asLong()).isEqualTo(2000);

        store(List.of(window(100, "m", "v1", 25, 1)));
        assertThat(report("since=200m").at("/overall/total").asLong()).isEqualTo(2015);
        assertThat(report("since=200m&until=101m").at("/overall/total").asLong())
                .isEqualTo(990);
        assertThat(report("since=200m&series=true").at("/rows/0/series")).hasSize(200);
        assertThat(report("since=7d&series=true").at("/rows/0/series")).hasSize(6);
    }

    @Test
    void forgetsWhatIsOlderThanAMonth() {
        store(List.of(window(5, "m", "v1", 10, 1)));
        archive.tidy(NOW.plus(Duration.ofDays(29)));
        assertThat(report("since=1d").path("rows")).hasSize(1);
        archive.tidy(NOW.plus(Duration.ofDays(31)));
        assertThat(report("since=1d").path("rows")).isEmpty();
    }

    @Test
    void sumsAFloodOfGroupsInOneRow() {
        store(IntStream.range(0, 1500)
                .mapToObj(i -> window(5, "m" + i, "v1", i == 1400 ? 9 : 1, 0))
                .toList());

        JsonNode rows = report("by=model").path("rows");
        assertThat(rows).hasSize(501);
        assertThat(rows.at("/0/model").asText()).isEqualTo("m1400");
        assertThat(rows.at("/500/model").asText() + rows.at("/500/total")).isEqualTo("other1000");
    }

    @Test
    void filtersByASplit() {
        store(List.of(window(5, "a", "v1", 10, 1), window(5, "b", "v1", 10, 4)));

        JsonNode report = report("project=faulty&by=model&contract=note:1");
        assertThat(report.at("/overall/total").asLong()).isEqualTo(5);
        assertThat(report.path("rows").findValuesAsText("model")).containsExactly("b", "a");
    }

    @Test
    void theGateSeesThroughADifferentMixOfModelsAndSaysSo() {
        store(List.of(
                window(5, "strong", "v1", 4000, 40),
                window(5, "weak", "v1", 1000, 200),
                window(5, "strong", "v2", 1000, 10),
                window(5, "weak", "v2", 4000, 800)));

        assertThat(gate("baseline=v1&candidate=v2")).contains("different mix", "Pass: v2 is no worse than v1.");
        assertThat(gate("compare=model&baseline=strong&candidate=weak")).contains("Regression: weak");
        assertThat(gate("baseline=v1&candidate=V2"))
                .contains("V2 had no traffic in this period. These had: v1, v2.", "Too little");
    }

    @Test
    void aLabelCannotSteerTheTerminal() {
        store(List.of(window(5, "\033[2Jm\nx", "v1", 10, 1)));

        assertThat(Printout.report(report("by=model")))
                .contains("\\u001b[2Jm\\nx")
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({
        "modle=m, no parameter modle",
        "by=colour, no split colour",
        "since=yesterday, must be an age",
        "since=1h&until=2h, period is empty",
        "project=a&by=task_type, counted apart",
        "contract=note:v1&schema_version=v2, only one version"
    })
    void refusesWhatItCannotAnswer(String query, String message) {
        assertThatThrownBy(() -> report(query)).isInstanceOf(Refusal.class).hasMessageContaining(message);
    }

    private JsonNode report(String query) {
        return new Report(parameters(query), NOW).answer(archive);
    }

    private String gate(String query) {
        return Printout.gate(new Gate(parameters("contract=note&" + query), NOW).answer(archive));
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            parameters.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
        return parameters;
    }

    private void store(List<MetricsRecord> windows) {
        archive.store(windows, List.of(), Map.of());
    }

    private static MetricsRecord window(int minutesAgo, String model, String prompt, int total, int invalid) {
        Figures figures = new Figures();
        figures.counts().add(Count.TOTAL, total).add(Count.JSON_PARSED, total).add(Count.SCHEMA_VALID, total - invalid);
        figures.by(Split.PROJECT).add("faulty", new Counts().add(Count.TOTAL, invalid));
        long time = NOW.minus(Duration.ofMinutes(minutesAgo)).toEpochMilli();
        return Slot.at(time, Duration.ofMinutes(1), new Group(model, prompt, "note", "v1"))
                .record(figures, 50);
    }
}
