package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Members;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes one export. References are written out in place, and only recursion uses {@code $defs}. Each step gives the
 * alternatives for a value as a list, which is empty where the schema allows none.
 */
final class Exporter {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Target target;
    private final boolean declinable;
    private final Constraints constraints;
    private final Quota quota;
    private final Set<Conjunction> underWay = new HashSet<>();
    private final Map<Conjunction, String> recursive = new HashMap<>();
    private final ObjectNode definitions = NODES.objectNode();

    Exporter(Target target, boolean declinable) {
        this.target = target;
        this.declinable = declinable;
        this.constraints = new Constraints(target);
        this.quota = new Quota(target);
    }

    SchemaExport export(SchemaNode root) {
        ObjectNode schema = union(alternatives(Conjunction.of(List.of(root)), 1), root.location());
        if ((declinable || target.bindsOpenAi())
                && !schema.path("type").asText().equals("object")) {
            throw new InexpressibleException(
                    root.location(), "the root must be one object, and no list, scalar or union");
        }
        if (!definitions.isEmpty()) {
            schema.set("$defs", definitions);
        }
        return new SchemaExport(schema, constraints.dropped());
    }

    private List<ObjectNode> alternatives(Conjunction schema, int level) {
        quota.subschema(schema.location(), underWay.size());
        if (!underWay.add(schema)) {
            if (target.bindsAnthropic()) {
                throw new InexpressibleException(
                        schema.location(), "the schema is recursive, which Anthropic does not take");
            }
            recursive.putIfAbsent(schema, "part" + (recursive.size() + 1));
        } else if (!recursive.containsKey(schema)) {
            List<ObjectNode> written = written(schema, level);
            String name = recursive.get(schema);
            if (name == null) {
                underWay.remove(schema);
                return written;
            }
            definitions.set(name, union(written, schema.location()));
        }
        // A recursive schema stays under way for good, so that each later use is a reference too.
        return List.of(NODES.objectNode().put("$ref", "#/$defs/" + recursive.get(schema)));
    }

    private List<ObjectNode> written(Conjunction schema, int level) {
        if (schema.isFalse()) {
            return List.of();
        } else if (schema.has("const", "enum")) {
            return enumerated(schema);
        }
        List<ObjectNode> alternatives = new ArrayList<>();
        // A union beside fields of its own only relates those fields, and is dropped as any other constraint is.
        if (!schema.openUnions().isEmpty() && !schema.has("properties")) {
            Conjunction.Union union = schema.openUnions().get(0);
            union.branches().forEach(branch -> alternatives.addAll(alternatives(schema.taking(union, branch), level)));
            if (union.keyword().equals("oneOf") && !alternatives.isEmpty()) {
                constraints.dropExclusiveness(union.owner(), alternatives.get(0));
            }
            return alternatives;
        }
        for (String type : schema.types()) {
            ObjectNode out = typed(schema, type);
            if (type.equals("object")) {
                fields(schema, level, out);
            } else if (type.equals("array")) {
                items(schema, level, out);
            }
            constraints.carry(schema, type, out);
            alternatives.add(out);
        }
        return alternatives;
    }

    private static ObjectNode typed(Conjunction schema, String type) {
        ObjectNode out = NODES.objectNode().put("type", type);
        if (!type.equals("null")) {
            schema.parts().stream()
                    .map(part -> part.json().path("description").asText())
                    .distinct()
                    .forEach(words -> Constraints.describe(out, words));
        }
        return out;
    }

    /** Only the members that pass the whole schema are kept, so nothing else is left to say. */
    private List<ObjectNode> enumerated(Conjunction schema) {
        Stream<JsonNode> members = schema.has("const")
                ? Stream.of(schema.having("const").get(0).json().path("const"))
                : schema.having("enum").get(0).json().path("enum").valueStream();
        Map<String, ObjectNode> byType = new LinkedHashMap<>();
        for (JsonNode member : members.filter(schema::accepts).toList()) {
            if (member.isContainerNode()) {
                throw new InexpressibleException(schema.location(), "constrained output has no fixed objects or lists");
            }
            ObjectNode out = byType.computeIfAbsent(typeOf(member), type -> typed(schema, type));
            if (!member.isNull()) {
                quota.enumValue(schema.location(), member.asText());
                out.withArrayProperty("enum").add(member);
            }
        }
        return List.copyOf(byType.values());
    }

    private static String typeOf(JsonNode scalar) {
        return switch (scalar.getNodeType()) {
            case STRING -> "string";
            case BOOLEAN -> "boolean";
            case NUMBER -> scalar.isIntegralNumber() ? "integer" : "number";
            default -> "null";
        };
    }

    private void fields(Conjunction object, int level, ObjectNode out) {
        quota.level(object.location(), level);
        Fields fields = new Fields(object);
        ObjectNode properties = out.putObject("properties");
        ArrayNode required = out.putArray("required");
        out.put("additionalProperties", false);
        fields.choices().forEach((name, choices) -> {
            List<ObjectNode> values = new ArrayList<>();
            choices.forEach(choice -> values.addAll(alternatives(choice, level + 1)));
            boolean needed = fields.isRequired(name);
            if (values.isEmpty() && !needed) {
                return;
            }
            if (needed ? declinable && level == 1 : target.bindsOpenAi()) {
                values.add(NODES.objectNode().put("type", "null"));
            }
            String location = choices.get(0).location();
            ObjectNode value = union(values, location);
            properties.set(name, value);
            boolean listed = needed || target.bindsOpenAi();
            if (listed) {
                required.add(name);
            }
            quota.field(location, name, !listed, value.has("anyOf"));
        });
    }

    /** A tuple becomes a list of any of its members. */
    private void items(Conjunction list, int level, ObjectNode out) {
        quota.level(list.location(), level);
        List<ObjectNode> values = new ArrayList<>();
        List<SchemaNode> rest = new ArrayList<>();
        for (SchemaNode part : list.parts()) {
            int positions = Members.positions(part);
            for (int index = 0; index < positions; index++) {
                values.addAll(alternatives(Conjunction.of(Members.item(part, index)), level + 1));
            }
            rest.addAll(Members.item(part, positions));
        }
        if (!rest.isEmpty()) {
            values.addAll(alternatives(Conjunction.of(rest), level + 1));
        }
        if (values.isEmpty()) {
            throw new InexpressibleException(
                    list.location(), "constrained output needs a schema for this list's items");
        }
        out.set("items", union(values, list.location()));
    }

    private static ObjectNode union(List<ObjectNode> alternatives, String location) {
        List<ObjectNode> distinct = alternatives.stream().distinct().toList();
        if (distinct.isEmpty()) {
            throw new InexpressibleException(location, "no value is allowed here");
        } else if (distinct.size() == 1) {
            return distinct.get(0);
        }
        ObjectNode union = NODES.objectNode();
        union.putArray("anyOf").addAll(distinct);
        return union;
    }
}
