package dev.sluice.benchmarks;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Repeated measurements of one thing. */
final class Figures {
    private final double[] values;

    Figures(double... values) {
        this.values = values.clone();
    }

    double median() {
        return percentile(50);
    }

    /** By nearest rank, so it is always a value that was measured. */
    double percentile(int percent) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }

    /** In the order of measurement, where a warm-up that was too short shows as a rise. */
    @Override
    public String toString() {
        return Arrays.stream(values)
                .mapToObj(value -> String.format(Locale.ROOT, "%,.0f", value))
                .collect(Collectors.joining("; "));
    }
}
