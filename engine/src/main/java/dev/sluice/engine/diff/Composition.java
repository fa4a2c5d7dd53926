package dev.sluice.engine.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of an {@link Inclusion} that follows the reader's references, unions, negations and conditions. */
final class Composition {
    private static final int DEEPEST_CONFLICT = 3;

    private final Inclusion inclusion;

    Composition(Inclusion inclusion) {
        this.inclusion = inclusion;
    }

    List<Gap> gaps(Variant writer, SchemaNode reader) {
        List<Gap> gaps = new ArrayList<>();
        for (String keyword : Subschemas.keywords(reader)) {
            switch (keyword) {
                case "$ref", "allOf" ->
                    Subschemas.under(reader, keyword).forEach(part -> gaps.addAll(inclusion.gaps(writer, part)));
                case "anyOf", "oneOf" -> gaps.addAll(union(writer, reader, keyword));
                case "not" -> gaps.addAll(neverPasses(writer, reader.child("not")) ? List.of() : Gap.unproven("not"));
                case "if" -> gaps.addAll(condition(writer, reader));
                case "$dynamicRef", "$recursiveRef" -> gaps.addAll(Gap.unproven(keyword));
                default -> {}
            }
        }
        return gaps;
    }

    private List<Gap> union(Variant writer, SchemaNode reader, String keyword) {
        if (writer.parts().stream().anyMatch(part -> Sameness.sameIn(List.of(keyword), part, reader))) {
            return List.of();
        }
        List<SchemaNode> branches = Subschemas.under(reader, keyword);
        List<SchemaNode> possible =
                branches.stream().filter(branch -> !neverPasses(writer, branch)).toList();
        if (possible.isEmpty()) {
            // No branch fits; the nearest of the same type and tag tells best why.
            List<Gap> nearest = Gap.fewest(
                    branches.stream()
                            .filter(branch -> resembles(writer, branch))
                            .map(branch -> inclusion.gaps(writer, branch)),
                    List.of());
            return nearest.isEmpty() ? Gap.unproven(keyword) : nearest;
        }
        List<Gap> gaps = Gap.fewest(possible.stream().map(branch -> inclusion.gaps(writer, branch)), List.of());
        return gaps.isEmpty() && keyword.equals("oneOf") && possible.size() > 1
                ? Gap.unproven("oneOf, whose branches may overlap")
                : gaps;
    }

    private boolean resembles(Variant writer, SchemaNode branch) {
        List<Variant> read = inclusion.variants.of(List.of(branch));
        return read.stream().anyMatch(variant -> variant.type() == writer.type()) && foreignTag(writer, read) == null;
    }

    private List<Gap> condition(Variant writer, SchemaNode reader) {
        SchemaNode test = reader.child("if");
        SchemaNode twin = writer.parts().stream()
                .filter(part -> Sameness.sameIn(List.of("if"), part, reader))
                .findFirst()
                .orElse(null);
        List<Gap> gaps = new ArrayList<>();
        for (String outcome : List.of("then", "else")) {
            if (!reader.enforces(outcome) || (outcome.equals("then") && neverPasses(writer, test))) {
                continue;
            }
            for (Variant variant : twin == null ? List.of(writer) : Variants.narrow(writer, twin.child(outcome))) {
                inclusion.gaps(variant, reader.child(outcome)).stream()
                        .map(gap -> new Gap(
                                gap.pointer(),
                                gap.loosened() + " (under if/" + outcome + ")",
                                gap.tightened() + " (under if/" + outcome + ")"))
                        .forEach(gaps::add);
            }
        }
        return gaps;
    }

    /** The constant field that marks this object, as in {@code kind "cat"}, if none of the others can have it. */
    @Nullable
    String foreignTag(Variant writer, List<Variant> others) {
        for (String name : writer.type() == ValueType.OBJECT ? writer.declared() : Set.<String>of()) {
            List<Variant> forms = inclusion.variants.of(writer.field(name));
            List<JsonNode> values = forms.size() == 1 ? forms.get(0).values() : null;
            if (values != null
                    && values.size() == 1
                    && others.stream().anyMatch(other -> other.declared().contains(name))
                    && others.stream()
                            .filter(other -> other.type() == ValueType.OBJECT)
                            .noneMatch(other -> accepts(other.field(name), values.get(0)))) {
                return name + " " + values.get(0);
            }
        }
        return null;
    }

    /** True only if surely no value of the variant passes the schema. */
    private boolean neverPasses(Variant writer, SchemaNode schema) {
        return inclusion.variants.of(List.of(schema)).stream().allMatch(other -> conflict(writer, other, 0))
                || writer.excluded().stream().anyMatch(excluded -> Sameness.same(excluded, schema));
    }

    private boolean conflict(Variant one, Variant other, int depth) {
        if (one.type() != other.type() || rejectsAll(one, other) || rejectsAll(other, one)) {
            return true;
        } else if (one.type() != ValueType.OBJECT || depth == DEEPEST_CONFLICT) {
            return false;
        }
        return Stream.concat(one.required().stream(), other.required().stream())
                .distinct()
                .anyMatch(name -> inclusion.variants.of(one.field(name)).stream()
                        .allMatch(mine -> inclusion.variants.of(other.field(name)).stream()
                                .allMatch(theirs -> conflict(mine, theirs, depth + 1))));
    }

    private static boolean rejectsAll(Variant judge, Variant source) {
        List<JsonNode> values = source.values();
        return values != null && values.stream().noneMatch(value -> accepts(judge.parts(), value));
    }

    private static boolean accepts(List<SchemaNode> schemas, JsonNode value) {
        return schemas.stream().allMatch(schema -> schema.accepts(value));
    }
}
