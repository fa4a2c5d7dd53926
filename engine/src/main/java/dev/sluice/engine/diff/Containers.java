package dev.sluice.engine.diff;

import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Members;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The part of an {@link Inclusion} that compares the fields of objects and the items of lists. */
final class Containers {
    private final Inclusion inclusion;

    Containers(Inclusion inclusion) {
        this.inclusion = inclusion;
    }

    List<Gap> gaps(Variant writer, SchemaNode reader) {
        List<Gap> gaps = new ArrayList<>();
        if (writer.type() == ValueType.OBJECT) {
            namedFields(writer, reader, gaps);
            otherFields(writer, reader, gaps);
            for (String keyword : List.of("dependentRequired", "dependentSchemas", "dependencies", "propertyNames")) {
                gaps.addAll(unchanged(writer, reader, List.of(keyword)));
            }
        } else if (writer.type() == ValueType.ARRAY) {
            items(writer, reader, gaps);
            gaps.addAll(unchanged(writer, reader, List.of("contains", "minContains", "maxContains")));
            if (reader.enforces("unevaluatedItems")) {
                gaps.addAll(Gap.unproven("unevaluatedItems"));
            }
        }
        return gaps;
    }

    private void namedFields(Variant writer, SchemaNode reader, List<Gap> gaps) {
        Set<String> written = writer.mentioned();
        Set<String> promised = writer.required();
        Variant expected = new Variant(ValueType.OBJECT, List.of(reader), List.of());
        Set<String> declared = expected.declared();
        Set<String> required = expected.required();
        Set<String> names = new LinkedHashSet<>(declared);
        names.addAll(required);
        names.addAll(written);
        for (String name : names) {
            List<SchemaNode> mine = writer.field(name);
            List<SchemaNode> theirs = readerField(reader, name);
            boolean forbidden = inclusion.variants.of(theirs).isEmpty();
            List<Gap> found = new ArrayList<>();
            if (declared.contains(name) && !forbidden && !written.contains(name) && !promised.contains(name)) {
                found.addAll(Gap.here("the field was removed", "the field is new"));
            } else if (forbidden && !inclusion.variants.of(mine).isEmpty()) {
                found.addAll(Gap.here("the field is new, and the old version forbids it", "the field was removed"));
            } else {
                if (required.contains(name) && !promised.contains(name)) {
                    found.addAll(Gap.here("the field is no longer required", "the field is now required"));
                }
                theirs.forEach(schema -> found.addAll(inclusion.gaps(mine, schema)));
            }
            gaps.addAll(Gap.under(name, found));
        }
    }

    /** A field that only a branch declares may still be unevaluated, so the reader is taken at its strictest. */
    private static List<SchemaNode> readerField(SchemaNode reader, String name) {
        List<SchemaNode> schemas = new ArrayList<>(Members.field(reader, name));
        if (reader.enforces("unevaluatedProperties")
                && Subschemas.always(reader).stream()
                        .allMatch(part -> Members.field(part, name).isEmpty())) {
            schemas.add(reader.child("unevaluatedProperties"));
        }
        return schemas;
    }

    private void otherFields(Variant writer, SchemaNode reader, List<Gap> gaps) {
        List<String> patterns = Subschemas.names(reader, "patternProperties");
        for (String pattern : patterns) {
            SchemaNode wanted = reader.child("patternProperties", pattern);
            List<SchemaNode> twins = writer.parts().stream()
                    .filter(part -> Subschemas.value(part, "patternProperties").has(pattern))
                    .map(part -> part.child("patternProperties", pattern))
                    .toList();
            gaps.addAll(Gap.under(
                    "*", twins.isEmpty() ? undeclared(writer, wanted, List.of()) : inclusion.gaps(twins, wanted)));
        }
        String keyword = reader.enforces("additionalProperties") ? "additionalProperties" : "unevaluatedProperties";
        for (SchemaNode wanted : Subschemas.under(reader, keyword)) {
            List<Gap> found = undeclared(writer, wanted, patterns);
            gaps.addAll(
                    Subschemas.isFalse(wanted) && !found.isEmpty()
                            ? Gap.here("may now have undeclared fields", "can no longer have undeclared fields")
                            : Gap.under("*", found));
        }
    }

    /** One part that holds all undeclared fields to the wanted schema is enough. */
    private List<Gap> undeclared(Variant writer, SchemaNode wanted, List<String> exemptPatterns) {
        Stream<List<Gap>> byPart = writer.parts().stream()
                .filter(part -> !Members.otherFields(part).isEmpty())
                .map(part -> Stream.concat(
                                Members.otherFields(part).stream(),
                                Subschemas.names(part, "patternProperties").stream()
                                        .filter(pattern -> !exemptPatterns.contains(pattern))
                                        .map(pattern -> part.child("patternProperties", pattern)))
                        .flatMap(schema -> inclusion.gaps(List.of(schema), wanted).stream())
                        .toList());
        return Gap.fewest(byPart, inclusion.gaps(List.of(), wanted));
    }

    private void items(Variant writer, SchemaNode reader, List<Gap> gaps) {
        int positions = Math.max(writer.positions(), Members.positions(reader));
        BigDecimal most = writer.maxItems();
        for (int index = 0; index <= positions; index++) {
            if (most != null && most.compareTo(BigDecimal.valueOf(index)) <= 0) {
                return;
            }
            String step = index < positions ? Integer.toString(index) : "*";
            for (SchemaNode wanted : Members.item(reader, index)) {
                gaps.addAll(Gap.under(step, inclusion.gaps(writer.item(index), wanted)));
            }
        }
    }

    private static List<Gap> unchanged(Variant writer, SchemaNode reader, List<String> keywords) {
        boolean met = !reader.enforces(keywords.get(0))
                || writer.parts().stream().anyMatch(part -> Sameness.sameIn(keywords, part, reader));
        return met ? List.of() : Gap.unproven(keywords.get(0));
    }
}
