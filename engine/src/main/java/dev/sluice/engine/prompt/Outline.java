package dev.sluice.engine.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Members;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A schema as an indented list, a line for each field. What is used twice, or within itself, is spelled out once. */
final class Outline {
    /** The words for a value, and the lines that go under them. */
    private record Entry(String words, List<String> below) {}

    private final Variants variants = new Variants();
    private final Map<List<SchemaNode>, String> spelledOut = new HashMap<>();

    private Outline() {}

    static String of(Contract contract) {
        Entry root = new Outline().describe(List.of(contract.root()), "");
        String words = "JSON: " + root.words() + description(List.of(contract.root()));
        return root.below().isEmpty() ? words : words + "\n" + String.join("\n", root.below());
    }

    private Entry describe(List<SchemaNode> schemas, String path) {
        List<Variant> forms = meant(variants.of(schemas));
        if (forms.isEmpty()) {
            return new Entry(variants.of(schemas).isEmpty() ? "not allowed" : "any value", List.of());
        }
        List<Entry> entries =
                forms.stream().map(form -> describe(form, path)).distinct().toList();
        List<String> below = new ArrayList<>();
        if (entries.stream().filter(entry -> !entry.below().isEmpty()).count() > 1) {
            entries.forEach(entry -> add(below, entry.words(), entry.below()));
            return new Entry("one of these", below);
        }
        entries.forEach(entry -> below.addAll(entry.below()));
        return new Entry(entries.stream().map(Entry::words).collect(Collectors.joining(" or ")), below);
    }

    /** A schema with no {@code type} allows every one, but means the one that it says something about. */
    private static List<Variant> meant(List<Variant> forms) {
        return forms.stream()
                .filter(form -> form.has("type")
                        || form.has("enum")
                        || form.has("const")
                        || (form.type() == ValueType.OBJECT && !form.declared().isEmpty())
                        || (form.type() == ValueType.ARRAY && !form.item(0).isEmpty()))
                .filter(form -> form.type() != ValueType.INTEGER
                        || form.values() != null
                        || !forms.contains(new Variant(ValueType.FRACTION, form.parts(), form.excluded())))
                .filter(form -> !List.of().equals(form.values()))
                .sorted(Comparator.comparing(form -> form.type() == ValueType.NULL))
                .toList();
    }

    private Entry describe(Variant form, String path) {
        List<JsonNode> values = form.values();
        if (values != null) {
            return new Entry(values.stream().map(JsonValues::write).collect(Collectors.joining(" | ")), List.of());
        }
        String limits = Bounds.of(form);
        if (form.type() != ValueType.OBJECT && form.type() != ValueType.ARRAY) {
            String name = form.type() == ValueType.FRACTION
                    ? "number"
                    : form.type() == ValueType.INTEGER ? "integer" : "string";
            return new Entry(name + limits, List.of());
        }
        List<SchemaNode> content =
                form.parts().stream().filter(Outline::describesMembers).toList();
        boolean list = form.type() == ValueType.ARRAY;
        String earlier =
                content.isEmpty() ? null : spelledOut.putIfAbsent(content, path.isEmpty() ? "the whole answer" : path);
        if (earlier != null) {
            return new Entry((list ? "list" : "object") + " like " + earlier, List.of());
        }
        return list ? list(form, limits, path) : object(form, limits, path);
    }

    private static boolean describesMembers(SchemaNode part) {
        return Set.of("properties", "required", "items", "prefixItems", "additionalProperties", "patternProperties")
                .stream()
                .anyMatch(part::enforces);
    }

    private Entry list(Variant form, String limits, String path) {
        List<String> below = new ArrayList<>();
        for (int index = 0; index < form.positions(); index++) {
            addMember(below, "item " + (index + 1), form.item(index), path + "[" + index + "]");
        }
        List<SchemaNode> rest = form.item(form.positions());
        if (below.isEmpty()) {
            Entry item = describe(rest, path + "[]");
            return new Entry("list" + limits + " of " + item.words(), item.below());
        } else if (saysSomething(rest)) {
            addMember(below, "further items", rest, path + "[]");
        }
        return new Entry("list" + limits, below);
    }

    private Entry object(Variant form, String limits, String path) {
        List<String> below = new ArrayList<>();
        Set<String> required = form.required();
        Set<String> names = new LinkedHashSet<>(form.declared());
        names.addAll(required);
        String prefix = path.isEmpty() ? "" : path + ".";
        for (String name : names) {
            String label = name.matches("[\\p{L}\\p{N}_-]+") ? name : JsonValues.write(TextNode.valueOf(name));
            addMember(below, required.contains(name) ? label : label + " (optional)", form.field(name), prefix + name);
        }
        for (SchemaNode part : form.parts()) {
            for (String pattern : Subschemas.names(part, "patternProperties")) {
                addMember(
                        below,
                        "any key matching " + pattern,
                        List.of(part.child("patternProperties", pattern)),
                        prefix + "*");
            }
        }
        List<SchemaNode> others = form.parts().stream()
                .flatMap(part -> Members.otherFields(part).stream())
                .toList();
        if (saysSomething(others) || (below.isEmpty() && others.stream().noneMatch(Subschemas::isFalse))) {
            addMember(below, "any other key", others, prefix + "*");
        }
        return new Entry("object" + limits, below);
    }

    private static boolean saysSomething(List<SchemaNode> schemas) {
        return schemas.stream().noneMatch(Subschemas::isFalse)
                && schemas.stream().anyMatch(schema -> !schema.json().isEmpty());
    }

    private void addMember(List<String> lines, String label, List<SchemaNode> schemas, String path) {
        Entry entry = describe(schemas, path);
        add(lines, label + ": " + entry.words() + description(schemas), entry.below());
    }

    private static void add(List<String> lines, String line, List<String> below) {
        lines.add("- " + line);
        below.forEach(inner -> lines.add("  " + inner));
    }

    private static String description(List<SchemaNode> schemas) {
        return schemas.stream()
                .flatMap(schema -> Subschemas.always(schema).stream())
                .map(schema ->
                        schema.json().path("description").asText().strip().replaceAll("\\s+", " "))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(text -> ". " + text)
                .orElse("");
    }
}
