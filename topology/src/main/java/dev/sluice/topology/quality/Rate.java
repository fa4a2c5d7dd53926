package dev.sluice.topology.quality;

import dev.sluice.engine.verdict.Coded;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;

/** The rates that say whether things got worse. The other three follow from repair settings as much as from quality. */
public enum Rate implements Coded {
    SCHEMA_VALID_RATE,
    JSON_PARSE_RATE,
    MANUAL_REVIEW_RATE;

    public record Range(double low, double high) {}

    long faults(Sample sample) {
        return switch (this) {
            case SCHEMA_VALID_RATE -> sample.invalid();
            case JSON_PARSE_RATE -> sample.unparsed();
            case MANUAL_REVIEW_RATE -> sample.reviewed();
        };
    }

    /** The sample must not be empty, here and below. */
    public double of(Sample sample) {
        return (double) (this == MANUAL_REVIEW_RATE ? faults(sample) : sample.total() - faults(sample))
                / sample.total();
    }

    /** Wilson's 95% interval. */
    public Range interval(Sample sample) {
        Range faults = faultInterval(sample, 0.05);
        return this == MANUAL_REVIEW_RATE ? faults : new Range(1 - faults.high(), 1 - faults.low());
    }

    double faultShare(Sample sample) {
        return (double) faults(sample) / sample.total();
    }

    Range faultInterval(Sample sample, double alpha) {
        long scale = 1 + sample.total() / Integer.MAX_VALUE;
        Interval interval = BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(
                (int) (sample.total() / scale), (int) (faults(sample) / scale), alpha);
        return new Range(interval.getLowerBound(), interval.getUpperBound());
    }
}
