package dev.sluice.engine.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Compares the limits on numbers, texts and sizes. */
final class Bounds {
    private static final int MOST_DIGITS = 400;

    private Bounds() {}

    /** A lower limit is kept negated, so that in both directions less is stricter. */
    private record Limit(BigDecimal value, boolean inclusive, String written) {
        static final Comparator<Limit> STRICTEST_FIRST =
                Comparator.comparing(Limit::value).thenComparing(Limit::inclusive);
    }

    static List<Gap> gaps(Variant writer, SchemaNode reader) {
        List<String> keywords = switch (writer.type()) {
            case INTEGER, FRACTION ->
                List.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf");
            case STRING -> List.of("minLength", "maxLength", "pattern", "format");
            case ARRAY -> List.of("minItems", "maxItems", "uniqueItems");
            case OBJECT -> List.of("minProperties", "maxProperties");
            default -> List.of();
        };
        return keywords.stream()
                .filter(reader::enforces)
                .flatMap(keyword -> gap(writer, keyword, reader.json().path(keyword)).stream())
                .toList();
    }

    private static List<Gap> gap(Variant writer, String keyword, JsonNode wanted) {
        String asked = keyword + " " + JsonValues.excerpt(wanted.toString());
        boolean met;
        String given = writer.all(keyword)
                .map(value -> keyword + " " + JsonValues.excerpt(value.toString()))
                .findFirst()
                .orElse("");
        switch (keyword) {
            case "pattern", "format" -> met = writer.all(keyword).anyMatch(wanted::equals);
            case "uniqueItems" ->
                met = !wanted.booleanValue() || writer.all(keyword).anyMatch(wanted::equals);
            case "multipleOf" ->
                met = Stream.concat(
                                writer.all(keyword).map(JsonNode::decimalValue),
                                writer.type() == ValueType.INTEGER ? Stream.of(BigDecimal.ONE) : Stream.of())
                        .anyMatch(step -> isMultiple(step, wanted.decimalValue()));
            default -> {
                Limit strictest =
                        limits(writer, keyword).min(Limit.STRICTEST_FIRST).orElse(null);
                met = strictest != null
                        && Limit.STRICTEST_FIRST.compare(strictest, limit(writer, keyword, wanted.decimalValue())) <= 0;
                given = strictest == null ? "" : strictest.written();
            }
        }
        if (met) {
            return List.of();
        }
        return given.isEmpty()
                ? Gap.here(asked + " was removed", asked + " was added")
                : Gap.here(asked + " became " + given, given + " became " + asked);
    }

    private static Stream<Limit> limits(Variant writer, String keyword) {
        List<String> keywords = switch (keyword) {
            case "minimum", "exclusiveMinimum" -> List.of("minimum", "exclusiveMinimum");
            case "maximum", "exclusiveMaximum" -> List.of("maximum", "exclusiveMaximum");
            default -> List.of(keyword);
        };
        BigDecimal implied = switch (keyword) {
            case "minLength", "minItems" -> BigDecimal.ZERO;
            case "minProperties" -> BigDecimal.valueOf(writer.required().size());
            case "maxItems" -> writer.maxItems();
            default -> null;
        };
        return Stream.concat(
                keywords.stream()
                        .flatMap(name -> writer.all(name).map(value -> limit(writer, name, value.decimalValue()))),
                Stream.ofNullable(implied).map(value -> limit(writer, keyword, value)));
    }

    private static Limit limit(Variant writer, String keyword, BigDecimal written) {
        BigDecimal value = keyword.startsWith("min") || keyword.endsWith("Minimum") ? written.negate() : written;
        boolean inclusive = !keyword.startsWith("exclusive");
        if (writer.type() == ValueType.INTEGER && isModest(value)) {
            value = inclusive
                    ? value.setScale(0, RoundingMode.FLOOR)
                    : value.setScale(0, RoundingMode.CEILING).subtract(BigDecimal.ONE);
            inclusive = true;
        }
        return new Limit(value, inclusive, keyword + " " + written);
    }

    private static boolean isMultiple(BigDecimal value, BigDecimal step) {
        return value.compareTo(step) == 0
                || (isModest(value) && isModest(step) && value.remainder(step).signum() == 0);
    }

    /** Arithmetic on {@code 1e999999999} would write out its digits. */
    private static boolean isModest(BigDecimal value) {
        return value.scale() > -MOST_DIGITS && value.scale() < MOST_DIGITS;
    }
}
