package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Exact arithmetic on JSON numbers, at a cost that depends on their digits and never on their exponents. */
final class Numbers {
    private Numbers() {}

    static int compare(JsonNode a, JsonNode b) {
        return isLong(a) && isLong(b)
                ? Long.compare(a.longValue(), b.longValue())
                : a.decimalValue().compareTo(b.decimalValue());
    }

    static boolean isInteger(JsonNode number) {
        return number.isIntegralNumber() || isMultiple(number.decimalValue(), BigDecimal.ONE);
    }

    static boolean isMultiple(BigDecimal value, BigDecimal step) {
        BigInteger digits = value.unscaledValue();
        BigInteger divisor = step.unscaledValue();
        long shift = (long) step.scale() - value.scale();
        if (shift >= 0) {
            BigInteger power = BigInteger.TEN.modPow(BigInteger.valueOf(shift), divisor);
            return digits.multiply(power).mod(divisor).signum() == 0;
        }
        // A multiple of 10^n is a multiple of 2^n, which rules out vast shifts before any power is built.
        return digits.signum() == 0
                || (digits.getLowestSetBit() >= -shift
                        && digits.mod(divisor.multiply(BigInteger.TEN.pow((int) -shift)))
                                        .signum()
                                == 0);
    }

    /** A text that two numbers share exactly when they are equal. */
    static String canonical(JsonNode number) {
        BigDecimal value = number.decimalValue();
        if (value.signum() == 0) {
            return "0";
        }
        String digits = value.unscaledValue().toString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        return digits.substring(0, end) + "e" + ((long) digits.length() - end - value.scale());
    }

    private static boolean isLong(JsonNode number) {
        return number.isInt() || number.isLong();
    }
}
