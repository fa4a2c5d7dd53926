package dev.sluice.engine.lint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Follows a document through its schema, and judges each value by all that applies to it together. */
final class Structure {
    private static final int MOST_PLACES = 50_000;
    private static final Set<String> SHORT_FORMATS =
            Set.of("date", "time", "date-time", "duration", "uuid", "ipv4", "ipv6", "hostname", "email");
    private static final Pattern LITERALS = Pattern.compile("\\\\.|\\[(?:\\\\.|[^\\]\\\\])*+]");
    private static final Pattern UNLIMITED_REPEAT = Pattern.compile("[*+]|,}");

    private final Variants variants;
    private final Consumer<Finding> report;
    private final Set<List<SchemaNode>> seen = new HashSet<>();
    private final Deque<List<SchemaNode>> pending = new ArrayDeque<>();

    private Structure(Variants variants, Consumer<Finding> report) {
        this.variants = variants;
        this.report = report;
    }

    static void check(SchemaNode root, Variants variants, Consumer<Finding> report) {
        Structure structure = new Structure(variants, report);
        structure.visit(List.of(root));
        while (!structure.pending.isEmpty()) {
            structure.judge(structure.pending.pop());
        }
    }

    private void visit(List<SchemaNode> schemas) {
        if (!schemas.isEmpty() && seen.size() < MOST_PLACES && seen.add(schemas)) {
            pending.add(schemas);
        }
    }

    private void judge(List<SchemaNode> schemas) {
        List<Variant> forms = variants.of(schemas);
        String place = schemas.get(0).location();
        if (forms.isEmpty()
                && schemas.stream().noneMatch(schema -> Subschemas.isFalse(schema) || schema.enforces("not"))) {
            report.accept(Finding.error(
                    place,
                    "impossible",
                    "no value can pass",
                    "make the types and listed values that apply here agree"));
        }
        boolean untyped = false;
        for (Variant form : forms) {
            if (form.values() != null) {
                continue;
            }
            if (!form.has("type")) {
                untyped = true;
            } else if (form.type() == ValueType.STRING && !isBoundedText(form)) {
                advise(form, Advice.UNBOUNDED_STRING, "the text can be of any length", "add maxLength, or an enum");
            }
            if (form.type() == ValueType.OBJECT) {
                object(form);
            } else if (form.type() == ValueType.ARRAY) {
                list(form);
            }
        }
        if (untyped) {
            report.accept(Finding.advice(place, Advice.UNTYPED, "a value of any type passes", "add type"));
        }
    }

    private void list(Variant list) {
        for (int index = 0; index <= list.positions(); index++) {
            visit(list.item(index));
        }
        if (list.has("type") && list.maxItems() == null) {
            advise(
                    list,
                    Advice.UNBOUNDED_LIST,
                    "the list can be of any length, so a model that loops passes",
                    "add maxItems");
        }
        if (list.has("type") && list.positions() == 0 && list.item(0).isEmpty()) {
            advise(list, Advice.UNTYPED, "the items can be anything", "add items");
        }
    }

    private void object(Variant object) {
        Set<String> mentioned = object.mentioned();
        for (String name : object.declared()) {
            List<SchemaNode> field = object.field(name);
            visit(field);
            for (SchemaNode schema : field) {
                if (Subschemas.isFalse(schema) && schema.location().endsWith("/additionalProperties")) {
                    report.accept(Finding.error(
                            schema.location(),
                            "declared_but_forbidden",
                            "this forbids " + name + ", which another part of the same object declares",
                            "declare it here too, or close the whole object with unevaluatedProperties: false"));
                }
            }
        }
        boolean open = true;
        for (SchemaNode part : object.parts()) {
            for (JsonNode required : Subschemas.value(part, "required")) {
                checkDeclared(required.asText(), part, object, mentioned);
            }
            Subschemas.under(part, "patternProperties").forEach(schema -> visit(List.of(schema)));
            for (String keyword : List.of("additionalProperties", "unevaluatedProperties")) {
                SchemaNode others = part.child(keyword);
                if (Subschemas.isFalse(others) || !Subschemas.keywords(others).isEmpty()) {
                    open = false;
                    visit(List.of(others));
                }
            }
        }
        if (open && object.has("type")) {
            boolean composed = object.parts().stream()
                            .filter(part -> part.enforces("properties"))
                            .count()
                    > 1;
            String remedy = mentioned.isEmpty()
                    ? "declare properties, or give additionalProperties a schema"
                    : composed
                            ? "add \"unevaluatedProperties\": false where the parts are joined"
                            : "add \"additionalProperties\": false";
            advise(object, Advice.OPEN_OBJECT, "misnamed and invented fields pass", remedy);
        }
    }

    private void checkDeclared(String name, SchemaNode part, Variant object, Set<String> mentioned) {
        if (!mentioned.contains(name)
                && (object.field(name).isEmpty() || object.field(name).stream().anyMatch(Subschemas::isFalse))) {
            String meant = Spelling.nearest(name, mentioned);
            report.accept(Finding.error(
                    part.location() + "/required",
                    "required_undeclared",
                    name + " is required but not declared",
                    meant != null ? "write " + meant : "declare it under properties"));
        }
    }

    private static boolean isBoundedText(Variant text) {
        return text.has("maxLength")
                || text.all("format").map(JsonNode::asText).anyMatch(SHORT_FORMATS::contains)
                || text.all("pattern")
                        .map(pattern -> LITERALS.matcher(pattern.asText()).replaceAll("x"))
                        .anyMatch(pattern -> pattern.startsWith("^")
                                && pattern.endsWith("$")
                                && !UNLIMITED_REPEAT.matcher(pattern).find());
    }

    /** At the subschema that gives the type, which for a shared definition is one place however often it is used. */
    private void advise(Variant form, Advice kind, String message, String remedy) {
        form.parts().stream()
                .filter(part -> part.enforces("type"))
                .findFirst()
                .ifPresent(part -> report.accept(Finding.advice(part.location(), kind, message, remedy)));
    }
}
