package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A contract's schema for a model to read: as it was written, and then what it refers to in other files. */
public final class SchemaText {
    private static final List<String> ONE_SCHEMA = List.of(
            "items",
            "additionalItems",
            "additionalProperties",
            "unevaluatedItems",
            "unevaluatedProperties",
            "propertyNames",
            "contains",
            "not",
            "if",
            "then",
            "else");
    private static final List<String> MANY_SCHEMAS =
            List.of("properties", "patternProperties", "dependentSchemas", "prefixItems", "allOf", "anyOf", "oneOf");

    private final StringBuilder text = new StringBuilder();
    private final Set<SchemaNode> seen = new HashSet<>();
    private final String ownFile;

    private SchemaText(SchemaNode root) {
        ownFile = file(root);
        text.append(JsonValues.write(root.json()));
    }

    public static String of(Contract contract) {
        SchemaText schema = new SchemaText(contract.root());
        schema.visit(contract.root());
        return schema.text.toString();
    }

    private void visit(SchemaNode node) {
        if (!node.json().isObject() || !seen.add(node)) {
            return;
        }
        SchemaNode target = node.referenced();
        if (target != null) {
            if (!seen.contains(target) && !file(target).equals(ownFile)) {
                text.append("\n$ref ").append(node.json().path("$ref")).append(" is ");
                text.append(JsonValues.write(target.json()));
            }
            visit(target);
        }
        ONE_SCHEMA.forEach(keyword -> visit(node.child(keyword)));
        for (String keyword : MANY_SCHEMAS) {
            JsonNode members = node.json().path(keyword);
            members.fieldNames().forEachRemaining(name -> visit(node.child(keyword, name)));
            for (int i = 0; members.isArray() && i < members.size(); i++) {
                visit(node.child(keyword, i));
            }
        }
    }

    private static String file(SchemaNode node) {
        return node.location().split("#", -1)[0];
    }
}
