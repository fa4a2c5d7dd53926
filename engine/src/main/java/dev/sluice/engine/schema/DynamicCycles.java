package dev.sluice.engine.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a dynamic reference that leads back to itself without entering a field or an item. Its target depends on the
 * resources that were entered on the way to it, so the search starts from a root and carries their anchors along.
 */
final class DynamicCycles {
    /** Anchors can combine in exponentially many ways. A cycle past this bound still meets the validator's limits. */
    private static final int MAX_VISITS = 200_000;

    /** A subschema, and what each dynamic anchor stands for there: the outermost resource that has it decides. */
    private record Visit(Subschema place, Map<String, Subschema> anchors) {
        Visit to(Subschema next) {
            if (anchors.keySet().containsAll(next.resource.dynamicAnchors.keySet())) {
                return new Visit(next, anchors);
            }
            Map<String, Subschema> wider = new HashMap<>(next.resource.dynamicAnchors);
            wider.putAll(anchors);
            return new Visit(next, wider);
        }
    }

    private final Set<Visit> visited = new HashSet<>();
    private final Set<Visit> trail = new HashSet<>();
    private final Deque<Visit> pending = new ArrayDeque<>();

    private DynamicCycles() {}

    /** The subschema that has such a reference, if a document can reach one from the root. */
    static @Nullable Subschema from(Subschema root) {
        DynamicCycles search = new DynamicCycles();
        search.pending.add(new Visit(root, root.resource.dynamicAnchors));
        Subschema found = null;
        while (found == null && !search.pending.isEmpty()) {
            found = search.follow(search.pending.pop(), null);
        }
        return found;
    }

    private @Nullable Subschema follow(Visit visit, @Nullable Subschema lastDynamic) {
        if (trail.contains(visit)) {
            return lastDynamic;
        } else if (visited.size() >= MAX_VISITS || !visited.add(visit)) {
            return null;
        }
        Subschema place = visit.place();
        place.forMembers.forEach(member -> pending.add(visit.to(member)));
        trail.add(visit);
        Subschema found = null;
        if (place.dynamicAnchor != null && place.dynamicFallback != null) {
            found = follow(visit.to(visit.anchors().getOrDefault(place.dynamicAnchor, place.dynamicFallback)), place);
        }
        for (int i = 0; found == null && i < place.inPlace.size(); i++) {
            found = follow(visit.to(place.inPlace.get(i)), lastDynamic);
        }
        trail.remove(visit);
        return found;
    }
}
