package dev.sluice.engine.avro;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** The decimal that a double stands for. */
final class Doubles {
    private static final int MOST_ZEROS = 20;

    private Doubles() {}

    /** The shortest text that reads back as the value. Java's own is not always that, and differs between releases. */
    static String text(double value) {
        String text = NumberOutput.toString(value, true);
        if (text.indexOf('E') < 0) {
            return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        }
        BigDecimal decimal = new BigDecimal(text).stripTrailingZeros();
        return Math.abs(decimal.scale()) <= MOST_ZEROS ? decimal.toPlainString() : decimal.toString();
    }
}
