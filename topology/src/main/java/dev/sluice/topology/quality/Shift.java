package dev.sluice.topology.quality;

import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.apache.commons.statistics.inference.FisherExactTest;

/** How one count of faults changed from a baseline to a candidate. Neither total may be 0. */
public record Shift(long baselineFaults, long baselineTotal, long candidateFaults, long candidateTotal) {
    /** The exact test takes time in step with the counts, and from here on the chi-squared one agrees with it. */
    private static final long LARGE = 2_000;

    public static Shift of(Rate rate, Sample baseline, Sample candidate) {
        return new Shift(rate.faults(baseline), baseline.total(), rate.faults(candidate), candidate.total());
    }

    /** By how much the share of faults grew: 0.07 for a fall from 97% to 90% valid. */
    public double growth() {
        return (double) candidateFaults / candidateTotal - (double) baselineFaults / baselineTotal;
    }

    /** The chance of this very count is part of the p-value, and settles most cases for a fraction of the work. */
    boolean isRarerThan(double alpha) {
        long total = baselineTotal + candidateTotal;
        boolean common = total <= Integer.MAX_VALUE
                && HypergeometricDistribution.of(
                                        (int) total, (int) (baselineFaults + candidateFaults), (int) candidateTotal)
                                .probability((int) candidateFaults)
                        >= alpha;
        return !common && pValue() < alpha;
    }

    /** The chance of this much growth if nothing had changed, by Fisher's one-sided test. */
    public double pValue() {
        long[][] table = {
            {candidateFaults, candidateTotal - candidateFaults}, {baselineFaults, baselineTotal - baselineFaults}
        };
        long faults = baselineFaults + candidateFaults;
        long total = baselineTotal + candidateTotal;
        long smallestMargin = Math.min(Math.min(faults, total - faults), Math.min(baselineTotal, candidateTotal));
        if (smallestMargin == 0) {
            return 1;
        } else if (smallestMargin > LARGE || total > Integer.MAX_VALUE) {
            double twoSided = ChiSquareTest.withDefaults().test(table).getPValue();
            return growth() > 0 ? twoSided / 2 : 1 - twoSided / 2;
        }
        return FisherExactTest.withDefaults()
                .with(AlternativeHypothesis.GREATER_THAN)
                .test(new int[][] {{(int) table[0][0], (int) table[0][1]}, {(int) table[1][0], (int) table[1][1]}})
                .getPValue();
    }
}
