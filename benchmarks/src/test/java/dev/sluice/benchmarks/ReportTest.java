package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void takesPercentilesByNearestRank() {
        Figures figures =
                new Figures(IntStream.range(0, 200).mapToDouble(i -> 200 - i).toArray());

        assertThat(figures.median()).isEqualTo(100);
        assertThat(figures.percentile(99)).isEqualTo(198);
        assertThat(new Figures(9, 1, 4).median()).isEqualTo(4);
    }

    @Test
    void dividesSluiceByTheRivalAndNamesWhatIsLeftOut() {
        ByteArrayOutputStream table = new ByteArrayOutputStream();
        Report report = new Report(new PrintStream(table, true, UTF_8), System.err);

        report.row("valid", Report.RATE, 30_000, "plain", 12_000);
        report.leftOut("engine", Report.RATE, 500, "a peer");

        assertThat(table.toString(UTF_8).replaceAll(" +", " ").lines())
                .containsExactly(
                        "valid events/s 30,000 12,000 2.50x plain",
                        "engine events/s 500 - - a peer: left out, needs --peers");
    }
}
