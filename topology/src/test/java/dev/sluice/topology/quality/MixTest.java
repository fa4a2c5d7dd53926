package dev.sluice.topology.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.topology.quality.Mix.Stratum;
import dev.sluice.topology.quality.Standard.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class MixTest {
    @Test
    void aMoveToTheWeakerModelIsNoRegressionOfThePrompt() {
        List<Stratum> strata =
                List.of(new Stratum(sample(4000, 1), sample(1000, 1)), new Stratum(sample(1000, 20), sample(4000, 20)));

        assertThat(pooled(strata)).isEqualTo(Verdict.REGRESSION);
        assertThat(weighted(strata)).isEqualTo(Verdict.NO_WORSE);
    }

    @Test
    void aMoveToTheStrongerModelHidesNoRegression() {
        List<Stratum> strata =
                List.of(new Stratum(sample(1000, 1), sample(4000, 8)), new Stratum(sample(4000, 20), sample(1000, 27)));

        assertThat(pooled(strata)).isEqualTo(Verdict.NO_WORSE);
        assertThat(weighted(strata)).isEqualTo(Verdict.REGRESSION);
    }

    @Test
    void aFewResponsesCannotStandForAWholeSide() {
        List<Stratum> strata =
                List.of(new Stratum(sample(5000, 1), Sample.EMPTY), new Stratum(sample(10, 20), sample(5000, 20)));

        assertThat(weighted(strata)).isEqualTo(Verdict.TOO_LITTLE_TRAFFIC);
    }

    @Test
    void sidesWithNothingInCommonAreComparedAsTheyAre() {
        List<Stratum> strata =
                List.of(new Stratum(sample(500, 3), Sample.EMPTY), new Stratum(Sample.EMPTY, sample(500, 10)));

        assertThat(Mix.baselineLikeCandidate(strata)).isEqualTo(sample(500, 3));
    }

    private static Sample sample(int total, int percentInvalid) {
        return new Sample(total, 0, total * percentInvalid / 100, 0);
    }

    private static Verdict pooled(List<Stratum> strata) {
        Stratum all = strata.stream().reduce(Stratum.EMPTY, Stratum::plus);
        return Standard.GATE.judge(all.baseline(), all.candidate());
    }

    private static Verdict weighted(List<Stratum> strata) {
        Stratum all = strata.stream().reduce(Stratum.EMPTY, Stratum::plus);
        return Standard.GATE.judge(Mix.baselineLikeCandidate(strata), all.candidate());
    }
}
