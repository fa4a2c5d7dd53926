package dev.sluice.engine.export;

import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Subschemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that an object must offer once it is closed, including those that only a condition or a branch declares. */
final class Fields {
    private final Map<String, List<Conjunction>> choices = new LinkedHashMap<>();
    private final Set<String> required = new LinkedHashSet<>();
    private final Set<SchemaNode> visited = new HashSet<>();
    private final Conjunction object;

    Fields(Conjunction object) {
        this.object = object;
        object.having("required")
                .forEach(part -> part.json().path("required").forEach(name -> required.add(name.asText())));
        declared(object)
                .forEach((name, schemas) -> choices.put(name, new ArrayList<>(List.of(Conjunction.of(schemas)))));
        Set<String> certain = Set.copyOf(choices.keySet());
        addConditional(object, certain);
        choices.keySet().removeIf(this::isForbidden);
        for (String name : required) {
            if (!choices.containsKey(name)) {
                throw new InexpressibleException(object.location(), "the required field " + name + " is not declared");
            }
        }
        if (choices.isEmpty()
                && (object.has("patternProperties") || object.parts().stream().noneMatch(Fields::isClosed))) {
            throw new InexpressibleException(
                    object.location(),
                    "the keys of this object are free, and constrained output needs each one declared");
        }
    }

    /** By name: the schemas of which a field's value meets at least one. */
    Map<String, List<Conjunction>> choices() {
        return choices;
    }

    boolean isRequired(String name) {
        return required.contains(name);
    }

    private static Map<String, List<SchemaNode>> declared(Conjunction object) {
        Map<String, List<SchemaNode>> declared = new LinkedHashMap<>();
        for (SchemaNode part : object.having("properties")) {
            part.json()
                    .path("properties")
                    .fieldNames()
                    .forEachRemaining(name -> declared.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(part.child("properties", name)));
        }
        return declared;
    }

    private void addConditional(Conjunction schema, Set<String> certain) {
        List<SchemaNode> cases = new ArrayList<>();
        schema.openUnions().forEach(union -> cases.addAll(union.branches()));
        for (String keyword : List.of("then", "else")) {
            schema.having(keyword).forEach(part -> cases.add(part.child(keyword)));
        }
        for (String keyword : List.of("dependentSchemas", "dependencies")) {
            schema.having(keyword)
                    .forEach(part -> part.json()
                            .path(keyword)
                            .fieldNames()
                            .forEachRemaining(name -> cases.add(part.child(keyword, name))));
        }
        for (SchemaNode one : cases) {
            if (one.json().isObject() && visited.add(one)) {
                Conjunction branch = Conjunction.of(List.of(one));
                declared(branch).forEach((name, schemas) -> {
                    if (!certain.contains(name)) {
                        choices.computeIfAbsent(name, key -> new ArrayList<>()).add(Conjunction.of(schemas));
                    }
                });
                addConditional(branch, certain);
            }
        }
    }

    private boolean isForbidden(String name) {
        return object.parts().stream()
                .anyMatch(part -> isClosed(part)
                        && !part.json().path("properties").has(name)
                        && part.json()
                                .path("patternProperties")
                                .propertyStream()
                                .noneMatch(pattern -> part.patternMatches(pattern.getKey(), name)));
    }

    private static boolean isClosed(SchemaNode part) {
        return Subschemas.under(part, "additionalProperties").stream().anyMatch(Subschemas::isFalse);
    }
}
