package dev.sluice.engine.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An exact number that is written again as it was read. Jackson's own nodes turn {@code 1e2} into {@code 1E+2}. */
public final class WrittenNumber extends NumericNode {
    private static final long serialVersionUID = 1;

    private final String text;

    /** Parsed when first asked for, since most are only passed on. Threads that race here parse the same value. */
    private @Nullable DecimalNode exact;

    /** The text must be a JSON number whose exponent fits an int. */
    public WrittenNumber(String text) {
        this.text = text;
    }

    private DecimalNode exact() {
        DecimalNode parsed = exact;
        if (parsed == null) {
            parsed = new DecimalNode(new BigDecimal(text));
            exact = parsed;
        }
        return parsed;
    }

    @Override
    public String asText() {
        return text;
    }

    @Override
    public void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
        generator.writeNumber(text);
    }

    @Override
    public JsonToken asToken() {
        return JsonToken.VALUE_NUMBER_FLOAT;
    }

    @Override
    public JsonParser.NumberType numberType() {
        return JsonParser.NumberType.BIG_DECIMAL;
    }

    @Override
    public boolean isFloatingPointNumber() {
        return true;
    }

    @Override
    public boolean isBigDecimal() {
        return true;
    }

    @Override
    public Number numberValue() {
        return exact().numberValue();
    }

    @Override
    public int intValue() {
        return exact().intValue();
    }

    @Override
    public long longValue() {
        return exact().longValue();
    }

    @Override
    public double doubleValue() {
        return exact().doubleValue();
    }

    @Override
    public BigDecimal decimalValue() {
        return exact().decimalValue();
    }

    @Override
    public BigInteger bigIntegerValue() {
        return exact().bigIntegerValue();
    }

    @Override
    public boolean canConvertToInt() {
        return exact().canConvertToInt();
    }

    @Override
    public boolean canConvertToLong() {
        return exact().canConvertToLong();
    }

    @Override
    public boolean canConvertToExactIntegral() {
        return exact().canConvertToExactIntegral();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WrittenNumber number && decimalValue().compareTo(number.decimalValue()) == 0;
    }

    @Override
    public int hashCode() {
        return Double.hashCode(doubleValue());
    }
}
