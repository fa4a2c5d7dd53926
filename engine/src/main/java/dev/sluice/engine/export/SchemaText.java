package dev.sluice.engine.export;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Subschemas;
import java.util.HashSet;
import java.util.Set;

/** A contract's schema for a model to read: as it was written, and then what it refers to in other files. */
public final class SchemaText {
    private SchemaText() {}

    public static String of(Contract contract) {
        SchemaNode root = contract.root();
        StringBuilder text = new StringBuilder(JsonValues.write(root.json()));
        Set<SchemaNode> told = new HashSet<>();
        for (SchemaNode schema : Subschemas.all(root)) {
            SchemaNode target = schema.referenced();
            if (target != null && !file(target).equals(file(root)) && told.add(target)) {
                text.append("\n$ref ").append(JsonValues.write(schema.json().path("$ref")));
                text.append(" is ").append(JsonValues.write(target.json()));
            }
        }
        return text.toString();
    }

    private static String file(SchemaNode node) {
        return node.location().split("#", -1)[0];
    }
}
