package dev.sluice.benchmarks;

import java.io.PrintStream;
import java.util.Locale;

/** Prints each row of the table as soon as it is known, and the details behind it apart. */
record Report(PrintStream table, PrintStream details) {
    static final String RATE = "events/s";
    static final String MILLIS = "ms";

    void heading() {
        line("Comparison", "Unit", "Sluice", "Other", "Ratio", "Beside");
    }

    void row(String name, String unit, double sluice, String rival, double theirs) {
        line(name, unit, whole(sluice), whole(theirs), String.format(Locale.ROOT, "%.2fx", sluice / theirs), rival);
    }

    void alone(String name, String unit, double sluice) {
        line(name, unit, whole(sluice), "-", "-", "-");
    }

    /** For a row that needs the peers. */
    void leftOut(String name, String unit, double sluice, String rival) {
        line(name, unit, whole(sluice), "-", "-", rival + ": left out, needs --peers");
    }

    @SuppressWarnings("AnnotateFormatMethod") // Not worth a dependency on the annotation.
    void detail(String format, Object... values) {
        details.println("  " + String.format(Locale.ROOT, format, values));
    }

    private void line(String name, String unit, String sluice, String theirs, String ratio, String rival) {
        table.printf("%-20s %-8s %9s %9s %7s  %s%n", name, unit, sluice, theirs, ratio, rival);
    }

    private static String whole(double value) {
        return String.format(Locale.ROOT, "%,.0f", value);
    }
}
