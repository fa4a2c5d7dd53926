package dev.sluice.topology.quality;

import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;

/**
 * Keeps a change in the mix of traffic from passing for a change in quality. A new prompt that was tried mostly on the
 * weaker model looks worse than it is, and one tried on the stronger model hides its faults.
 */
public final class Mix {
    /** Half of the least change that the gate heeds. */
    private static final double NEGLIGIBLE = Standard.GATE.margin() / 2;

    /** The responses of both sides that agree in all else, such as their model. Either side may be empty. */
    public record Stratum(Sample baseline, Sample candidate) {
        public static final Stratum EMPTY = new Stratum(Sample.EMPTY, Sample.EMPTY);

        public Stratum plus(Stratum other) {
            return new Stratum(baseline.plus(other.baseline), candidate.plus(other.candidate));
        }
    }

    private Mix() {}

    /**
     * The baseline as it would be with the candidate's mix (direct standardisation), or as it is where that changes
     * nothing. Its total is the effective sample size, which shrinks when a few responses must stand for many. A stratum
     * that only the candidate has is set against the whole baseline.
     */
    public static Sample baselineLikeCandidate(Collection<Stratum> strata) {
        Stratum all = strata.stream().reduce(Stratum.EMPTY, Stratum::plus);
        if (all.baseline().total() == 0 || all.candidate().total() == 0) {
            return all.baseline();
        }
        Map<Rate, Double> shares = new EnumMap<>(Rate.class);
        double variance = 0;
        for (Stratum stratum : strata) {
            double weight =
                    (double) stratum.candidate().total() / all.candidate().total();
            Sample like = stratum.baseline().total() > 0 ? stratum.baseline() : all.baseline();
            variance += weight * weight / like.total();
            for (Rate rate : Rate.values()) {
                shares.merge(rate, weight * rate.faultShare(like), Double::sum);
            }
        }
        if (shares.entrySet().stream()
                .allMatch(
                        share -> Math.abs(share.getValue() - share.getKey().faultShare(all.baseline())) < NEGLIGIBLE)) {
            return all.baseline();
        }
        long total = Math.min(all.baseline().total(), Math.round(1 / variance));
        return new Sample(
                total,
                Math.round(total * shares.getOrDefault(Rate.JSON_PARSE_RATE, 0.0)),
                Math.round(total * shares.getOrDefault(Rate.SCHEMA_VALID_RATE, 0.0)),
                Math.round(total * shares.getOrDefault(Rate.MANUAL_REVIEW_RATE, 0.0)));
    }
}
