package dev.sluice.engine.notation;

import dev.sluice.engine.contract.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A unit of measure, a currency or a scale, whichever way it is spelled. */
public record Unit(int dimension, int index) {
    /** A line is one dimension, and bars part its units. */
    private static final String TABLE = """
            mcg ug µg μg microgram | mg milligram | g gram | kg kilo kilogram | ton tonne | oz ounce | lb pound
            mm millimeter millimetre | cm centimeter centimetre | m meter metre | km kilometer kilometre \
            | inch inches | ft foot feet | yard | mi mile
            ml milliliter millilitre | liter litre | gallon | tsp teaspoon | tbsp tablespoon | cup
            nanosecond | microsecond | ms milli millisecond | sec second | minute | hr hour | day daily \
            | week weekly | month monthly | year yearly annual
            byte | kb kilobyte | kib | mb megabyte | mib | gb gigabyte | gib | tb terabyte
            celsius | fahrenheit | kelvin
            kph kmh | mph | knot
            usd dollar | eur euro | gbp | cny rmb yuan | jpy yen | chf | cad | aud | inr rupee
            cent pence | percent pct percentage | bps | thousand | million | billion""";

    private static final Map<String, Unit> UNITS = units();

    /** The word is in lower case, and may be a plural. */
    public static @Nullable Unit of(String word) {
        Unit unit = UNITS.get(word);
        return unit == null && word.endsWith("s") ? UNITS.get(word.substring(0, word.length() - 1)) : unit;
    }

    public static List<Unit> among(Collection<String> words) {
        return words.stream().map(Unit::of).filter(Objects::nonNull).toList();
    }

    /** Whether the others measure the same thing, and none is this unit. */
    public boolean clashesWith(List<Unit> others) {
        return !others.contains(this) && others.stream().anyMatch(other -> other.dimension == dimension);
    }

    private static Map<String, Unit> units() {
        Map<String, Unit> units = new HashMap<>();
        List<String> lines = TABLE.lines().toList();
        for (int dimension = 0; dimension < lines.size(); dimension++) {
            String[] spellings = lines.get(dimension).split("\\|", -1);
            for (int index = 0; index < spellings.length; index++) {
                for (String word : Names.words(spellings[index])) {
                    units.put(word, new Unit(dimension, index));
                }
            }
        }
        return Map.copyOf(units);
    }
}
