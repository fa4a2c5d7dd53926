package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.engine.verdict.Problem;
import java.util.List;

/** One version of what a model must answer. Immutable and safe to share between threads. */
public final class Contract {
    private final ContractId id;
    private final Schema schema;

    private Contract(ContractId id, Schema schema) {
        this.id = id;
        this.schema = schema;
    }

    /** Compiles a JSON Schema that refers to no other file. */
    public static Contract of(ContractId id, String jsonSchema) {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(jsonSchema);
        schema.initializeValidators();
        return new Contract(id, schema);
    }

    public ContractId id() {
        return id;
    }

    /** The JSON Schema, for code that walks it. */
    public SchemaNode root() {
        return new SchemaNode(schema);
    }

    /** Whether the value passes the JSON Schema. Builds no message. */
    public boolean accepts(JsonNode value) {
        return schema.validate(value).isEmpty();
    }

    /** Why the value fails the JSON Schema; empty exactly when it is {@linkplain #accepts accepted}. */
    public List<Problem> problems(JsonNode value) {
        return schema.validate(value).stream()
                .map(error -> new Problem(
                        "" + error.getKeyword(), error.getInstanceLocation().toString(), error.getMessage()))
                .toList();
    }
}
