package dev.sluice.app.quality;

import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The values that each dimension had, in the order of their appearance. Past a bound, the oldest are forgotten. */
final class Names {
    private static final int MOST = 200;

    private final Map<Dimension, Set<String>> seen = new EnumMap<>(Dimension.class);

    void add(Dimension dimension, String value) {
        Set<String> values = of(dimension);
        if (values.add(value) && values.size() > MOST) {
            values.remove(values.iterator().next());
        }
    }

    Set<String> of(Dimension dimension) {
        return seen.computeIfAbsent(dimension, unused -> new LinkedHashSet<>());
    }
}
