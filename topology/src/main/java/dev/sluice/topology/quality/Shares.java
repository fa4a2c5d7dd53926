package dev.sluice.topology.quality;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts by name, for names without bound. The rarest are summed in {@link #OTHER}, so the whole stays exact. */
public final class Shares {
    public static final String OTHER = "other";

    /** The most names that are sure to be told apart. */
    public static final int KEPT = 500;

    private Map<String, Counts> byName = new LinkedHashMap<>();

    public void add(String name, Counts more) {
        byName.computeIfAbsent(name, unseen -> new Counts()).add(more);
        if (byName.size() > 2 * KEPT) {
            byName = largest(KEPT);
        }
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    public Counts get(String name) {
        return byName.getOrDefault(name, new Counts());
    }

    /** Largest first, and of equals the older. The rest follow as one entry. */
    public Map<String, Counts> largest(int limit) {
        List<Map.Entry<String, Counts>> entries = new ArrayList<>(byName.entrySet());
        entries.sort(Comparator.comparing(
                        (Map.Entry<String, Counts> entry) -> entry.getKey().equals(OTHER))
                .thenComparingLong(entry -> -entry.getValue().get(Count.TOTAL)));
        Map<String, Counts> largest = new LinkedHashMap<>();
        for (Map.Entry<String, Counts> entry : entries) {
            largest.computeIfAbsent(largest.size() < limit ? entry.getKey() : OTHER, name -> new Counts())
                    .add(entry.getValue());
        }
        return largest;
    }

    public void add(Shares more) {
        more.byName.forEach(this::add);
    }
}
