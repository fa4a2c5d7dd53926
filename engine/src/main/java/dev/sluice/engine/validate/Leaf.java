package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.schema.Applicators;
import java.util.List;

/**
 * A subschema of assertions alone, as that of most values is. Nothing lies below it, so it skips the record that
 * networknt keeps of the way through a schema, which costs more than the assertions do.
 */
final class Leaf extends Schema {
    private final Assertion[] assertions;

    private Leaf(Schema schema, List<KeywordValidator> validators) {
        super(
                validators,
                true,
                false,
                null,
                null,
                false,
                schema.getSchemaNode(),
                schema.getSchemaContext(),
                null,
                schema.getSchemaLocation(),
                null);
        assertions = validators.stream().map(Assertion.class::cast).toArray(Assertion[]::new);
    }

    /** The schema as a leaf if it is one, and otherwise as it is. */
    static Schema orSame(Schema schema) {
        // Asking for the validators builds them, and those of an applicator would build all that lies below it.
        boolean isLeaf =
                schema.getSchemaNode().propertyStream().noneMatch(keyword -> Applicators.includes(keyword.getKey()))
                        && schema.getValidators().stream().allMatch(Assertion.class::isInstance);
        return isLeaf ? new Leaf(schema, schema.getValidators()) : schema;
    }

    @Override
    public void validate(ExecutionContext context, JsonNode value, JsonNode document, NodePath at) {
        Run run = (Run) context;
        run.spend(assertions.length);
        for (Assertion assertion : assertions) {
            if (!run.isDecided()) {
                assertion.apply(run, value, at);
            }
        }
    }
}
