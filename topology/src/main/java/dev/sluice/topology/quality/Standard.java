package dev.sluice.topology.quality;

import java.util.Arrays;
import java.util.List;

/**
 * What counts as a regression: a change that is both too large for chance and large enough to matter.
 *
 * @param alpha for each rate
 * @param margin the least growth in a share of faults that matters
 * @param leastResponses on each side
 */
public record Standard(double alpha, double margin, int leastResponses) {
    /** Three rates are tested, so noise fails under 3 releases in 100. */
    public static final Standard GATE = new Standard(0.01, 0.005, 100);

    /** Ten groups are looked at about a million times a day. */
    static final Standard ALERT = new Standard(1e-7, 0.02, 50);

    /** A fall of this size that chance could explain is no pass either. */
    private static final double TOO_LARGE_TO_PASS = 0.05;

    public enum Verdict {
        NO_WORSE,
        REGRESSION,
        TOO_LITTLE_TRAFFIC
    }

    public Verdict judge(Sample baseline, Sample candidate) {
        if (!regressions(baseline, candidate).isEmpty()) {
            return Verdict.REGRESSION;
        }
        boolean unclear = !isEnough(baseline, candidate)
                || Arrays.stream(Rate.values())
                        .anyMatch(rate ->
                                Shift.of(rate, baseline, candidate).growth() > Math.max(margin, TOO_LARGE_TO_PASS));
        return unclear ? Verdict.TOO_LITTLE_TRAFFIC : Verdict.NO_WORSE;
    }

    public List<Rate> regressions(Sample baseline, Sample candidate) {
        return !isEnough(baseline, candidate)
                ? List.of()
                : Arrays.stream(Rate.values())
                        .filter(rate -> isRegression(Shift.of(rate, baseline, candidate)))
                        .toList();
    }

    private boolean isRegression(Shift shift) {
        return shift.growth() > margin && shift.isRarerThan(alpha);
    }

    private boolean isEnough(Sample baseline, Sample candidate) {
        return Math.min(baseline.total(), candidate.total()) >= Math.max(1, leastResponses);
    }
}
