package dev.sluice.engine.variant;

import dev.sluice.engine.contract.SchemaNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Splits schemas into {@link Variant}s, which between them cover every value that passes. For one thread. */
public final class Variants {
    /** Unions multiply. Past this many forms the rest stay undecided, which only makes a variant say less. */
    private static final int MOST_FORMS = 512;

    private final Map<List<SchemaNode>, List<Variant>> known = new HashMap<>();

    /** The forms of a value that passes all of the schemas; none if plainly no value does. */
    public List<Variant> of(List<SchemaNode> schemas) {
        return known.computeIfAbsent(schemas, Variants::split);
    }

    /** The forms of a variant's values that also pass the schema. */
    public static List<Variant> narrow(Variant variant, SchemaNode schema) {
        Form start = new Form(Set.of(variant.type()), variant.parts(), variant.excluded(), List.of());
        return decide(start.with(schema, List.of()));
    }

    private static List<Variant> split(List<SchemaNode> schemas) {
        Form form = new Form(EnumSet.allOf(ValueType.class), List.of(), List.of(), List.of());
        for (SchemaNode schema : schemas) {
            form = form.with(schema, List.of());
        }
        return decide(form);
    }

    private static List<Variant> decide(Form start) {
        List<Variant> variants = new ArrayList<>();
        Deque<Form> pending = new ArrayDeque<>(List.of(start));
        int forms = 1;
        while (!pending.isEmpty()) {
            Form form = pending.pop();
            if (form.undecided().isEmpty() || forms > MOST_FORMS) {
                form.types().stream()
                        .map(type -> new Variant(type, form.parts(), form.excluded()))
                        .filter(variant -> !List.of().equals(variant.values()))
                        .forEach(variants::add);
            } else if (!form.types().isEmpty()) {
                List<Form> branches = form.branches();
                forms += branches.size();
                pending.addAll(branches);
            }
        }
        return variants;
    }

    private record Union(List<SchemaNode> branches, boolean exclusive) {}

    private record Form(
            Set<ValueType> types, List<SchemaNode> parts, List<SchemaNode> excluded, List<Union> undecided) {

        Form with(SchemaNode schema, List<SchemaNode> failed) {
            Form next = new Form(
                    new TreeSet<>(types),
                    new ArrayList<>(parts),
                    new ArrayList<>(excluded),
                    new ArrayList<>(undecided));
            next.excluded.addAll(failed);
            Subschemas.always(schema).stream()
                    .filter(part -> !parts.contains(part))
                    .forEach(next::absorb);
            return next;
        }

        private void absorb(SchemaNode part) {
            parts.add(part);
            types.retainAll(ValueType.allowedBy(part));
            if (part.enforces("multipleOf") && ValueType.of(part.json().path("multipleOf")) == ValueType.INTEGER) {
                types.remove(ValueType.FRACTION);
            }
            for (SchemaNode forbidden : Subschemas.under(part, "not")) {
                excluded.add(forbidden);
                // Zod writes "never" as not: {}.
                if (Subschemas.keywords(forbidden).isEmpty() && !Subschemas.isFalse(forbidden)) {
                    types.clear();
                }
            }
            for (String keyword : List.of("anyOf", "oneOf")) {
                if (part.enforces(keyword)) {
                    undecided.add(new Union(Subschemas.under(part, keyword), keyword.equals("oneOf")));
                }
            }
        }

        List<Form> branches() {
            Union union = undecided.get(0);
            Form rest = new Form(types, parts, excluded, undecided.subList(1, undecided.size()));
            return union.branches().stream()
                    .map(branch -> rest.with(
                            branch,
                            union.branches().stream()
                                    .filter(other -> union.exclusive() && !other.equals(branch))
                                    .toList()))
                    .toList();
        }
    }
}
