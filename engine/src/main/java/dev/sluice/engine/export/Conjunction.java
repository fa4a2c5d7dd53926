package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Subschemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The subschemas that all apply to one value, with {@code $ref} and {@code allOf} followed.
 *
 * @param settled the unions of which one branch is already among the parts
 */
record Conjunction(List<SchemaNode> parts, Set<Union> settled) {
    private static final List<String> TYPES =
            List.of("object", "array", "string", "number", "integer", "boolean", "null");

    /** An {@code anyOf} or a {@code oneOf}. */
    record Union(SchemaNode owner, String keyword) {
        List<SchemaNode> branches() {
            return Subschemas.under(owner, keyword);
        }
    }

    static Conjunction of(List<SchemaNode> schemas) {
        Set<SchemaNode> parts = new LinkedHashSet<>();
        schemas.forEach(schema -> follow(schema, parts));
        return new Conjunction(List.copyOf(parts), Set.of());
    }

    private static void follow(SchemaNode schema, Set<SchemaNode> parts) {
        if (!parts.add(schema)) {
            return;
        }
        if (schema.enforces("$dynamicRef") || schema.enforces("$recursiveRef")) {
            throw new InexpressibleException(schema.location(), "constrained output has no dynamic references");
        }
        SchemaNode target = schema.referenced();
        if (target != null) {
            follow(target, parts);
        }
        Subschemas.under(schema, "allOf").forEach(part -> follow(part, parts));
    }

    Conjunction taking(Union union, SchemaNode branch) {
        Set<SchemaNode> more = new LinkedHashSet<>(parts);
        follow(branch, more);
        Set<Union> taken = new HashSet<>(settled);
        taken.add(union);
        return new Conjunction(List.copyOf(more), taken);
    }

    String location() {
        return parts.get(0).location();
    }

    List<SchemaNode> having(String keyword) {
        return parts.stream().filter(part -> part.enforces(keyword)).toList();
    }

    boolean has(String... keywords) {
        return Stream.of(keywords).anyMatch(keyword -> !having(keyword).isEmpty());
    }

    List<Union> openUnions() {
        return Stream.of("anyOf", "oneOf")
                .flatMap(keyword -> having(keyword).stream().map(part -> new Union(part, keyword)))
                .filter(union -> !settled.contains(union))
                .toList();
    }

    boolean isFalse() {
        return parts.stream().anyMatch(Subschemas::isFalse);
    }

    boolean accepts(JsonNode value) {
        return parts.stream().allMatch(part -> part.accepts(value));
    }

    /** The types that every part allows or, where none names a type, the one that the keywords speak of. */
    List<String> types() {
        if (!has("type")) {
            return List.of(impliedType());
        }
        List<String> types = new ArrayList<>(TYPES);
        for (SchemaNode part : having("type")) {
            JsonNode type = part.json().path("type");
            List<String> named = (type.isArray() ? type.valueStream() : Stream.of(type))
                    .map(JsonNode::asText)
                    .toList();
            types.removeIf(name -> !named.contains(name) && !(name.equals("integer") && named.contains("number")));
        }
        if (types.contains("number")) {
            types.remove("integer");
        }
        return types;
    }

    private String impliedType() {
        if (has("properties")) {
            return "object";
        } else if (has("items", "prefixItems")) {
            return "array";
        } else if (has("pattern", "format", "minLength", "maxLength")) {
            return "string";
        } else if (has("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")) {
            return "number";
        }
        throw new InexpressibleException(location(), "any value is allowed here, and constrained output needs a type");
    }
}
