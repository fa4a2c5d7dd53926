package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;

/** A keyword that Sluice implements in place of networknt's own. */
abstract class Rule implements KeywordValidator {
    final String keyword;

    Rule(String keyword) {
        this.keyword = keyword;
    }

    abstract void apply(Run run, JsonNode value, NodePath at);

    @Override
    public final void validate(ExecutionContext context, JsonNode value, JsonNode document, NodePath at) {
        Run run = (Run) context;
        if (!run.isDecided()) {
            apply(run, value, at);
        }
    }

    @Override
    public final String getKeyword() {
        return keyword;
    }

    @Override
    public final SchemaLocation getSchemaLocation() {
        return SchemaLocation.DOCUMENT;
    }
}
