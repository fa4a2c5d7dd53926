package dev.sluice.engine.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Proves that whatever a writer's schema allows, a reader's allows too. No gaps means proven; a gap may only be a
 * proof that was not found. The writer is split into variants, and each must meet every keyword of the reader.
 */
final class Inclusion {
    private static final int MOST_STEPS = 1_000_000;
    private static final int DEEPEST = 100;

    /** A definition that is used many times over would repeat its gaps without end. */
    private static final int MOST_GAPS = 1_000;

    final Variants variants = new Variants();
    private final Map<Claim, List<Gap>> settled = new HashMap<>();
    private final List<Claim> trusted = new ArrayList<>();
    private final Composition composition = new Composition(this);
    private final Containers containers = new Containers(this);
    private int steps;
    private int depth;

    private record Claim(List<SchemaNode> writer, SchemaNode reader) {}

    /**
     * A claim that is met again further down is about a smaller part of the document, so it may be assumed. If it then
     * fails, whatever was proven in the meantime may rest on it, and is forgotten.
     */
    List<Gap> gaps(List<SchemaNode> writer, SchemaNode reader) {
        Claim claim = new Claim(writer, reader);
        List<Gap> known = settled.putIfAbsent(claim, List.of());
        if (known != null) {
            return known;
        }
        int mark = trusted.size();
        trusted.add(claim);
        List<Gap> gaps = prove(writer, reader);
        if (!gaps.isEmpty()) {
            List<Claim> doubtful = trusted.subList(mark, trusted.size());
            doubtful.forEach(settled::remove);
            doubtful.clear();
            settled.put(claim, gaps);
        }
        return gaps;
    }

    private List<Gap> prove(List<SchemaNode> writer, SchemaNode reader) {
        if (writer.stream().anyMatch(schema -> Sameness.same(schema, reader))) {
            return List.of();
        }
        List<Variant> written = variants.of(writer);
        List<Variant> read = variants.of(List.of(reader));
        Set<ValueType> readable = read.stream().map(Variant::type).collect(Collectors.toSet());
        Set<ValueType> foreign = EnumSet.noneOf(ValueType.class);
        boolean alternatives = countObjects(written) > 1 || countObjects(read) > 1;
        List<Gap> gaps = new ArrayList<>();
        for (Variant variant : written) {
            if (!readable.contains(variant.type())) {
                foreign.add(variant.type());
                continue;
            }
            String tag = alternatives ? composition.foreignTag(variant, read) : null;
            gaps.addAll(
                    tag == null
                            ? gaps(variant, reader)
                            : Gap.here("has a new alternative, with " + tag, "lost the alternative with " + tag));
        }
        if (!foreign.isEmpty()) {
            gaps.addAll(0, typeGap(foreign));
        }
        return gaps.stream().distinct().limit(MOST_GAPS).toList();
    }

    List<Gap> gaps(Variant writer, SchemaNode reader) {
        if (++steps > MOST_STEPS || depth >= DEEPEST) {
            return Gap.unproven("constraints that are too deep or too many to compare");
        }
        List<JsonNode> values = writer.values();
        if (values != null) {
            return values.stream()
                    .filter(value -> !reader.accepts(value))
                    .map(value -> JsonValues.excerpt(value.toString()))
                    .map(value -> new Gap("", "may now be " + value, "can no longer be " + value))
                    .toList();
        } else if (!ValueType.allowedBy(reader).contains(writer.type())) {
            return typeGap(Set.of(writer.type()));
        } else if (reader.enforces("enum") || reader.enforces("const")) {
            String listed = JsonValues.excerpt(reader.json()
                    .path(reader.enforces("const") ? "const" : "enum")
                    .toString());
            return Gap.here("is no longer limited to " + listed, "is now limited to " + listed);
        }
        depth++;
        List<Gap> gaps = new ArrayList<>(Bounds.gaps(writer, reader));
        gaps.addAll(containers.gaps(writer, reader));
        gaps.addAll(composition.gaps(writer, reader));
        depth--;
        boolean unchanged = !gaps.isEmpty() && writer.parts().stream().anyMatch(part -> Sameness.same(part, reader));
        return unchanged ? List.of() : gaps.stream().distinct().limit(MOST_GAPS).toList();
    }

    private static long countObjects(List<Variant> variants) {
        return variants.stream()
                .filter(variant -> variant.type() == ValueType.OBJECT)
                .count();
    }

    private static List<Gap> typeGap(Set<ValueType> types) {
        String named = ValueType.describe(types);
        return Gap.here("may now be " + named, "can no longer be " + named);
    }
}
