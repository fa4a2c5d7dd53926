package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.schema.Subschema;
import dev.sluice.engine.validate.Compiler;
import dev.sluice.engine.validate.Validator;
import dev.sluice.engine.verdict.Problem;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of what a model must answer. Immutable and safe to share between threads. */
public final class Contract {
    private final ContractId id;
    private final Subschema schema;
    private final Compiler compiler;
    private final Policy policy;
    private final Shapes shapes;

    /** Built at first use: loading has found every fault, and a process may use few of its contracts. */
    private volatile @Nullable Validator validator;

    Contract(ContractId id, Subschema schema, Compiler compiler, Policy policy) {
        this.id = id;
        this.schema = schema;
        this.compiler = compiler;
        this.policy = policy;
        this.shapes = new Shapes(new SchemaNode(schema, compiler));
    }

    /**
     * Compiles a JSON Schema that refers to no other file.
     *
     * @throws BrokenContractsException naming everything that is wrong with it
     */
    public static Contract of(ContractId id, String jsonSchema) {
        String path = id.name() + "/" + id.version() + ContractLayout.SUFFIX;
        ContractLoader loader =
                new ContractLoader(SchemaSources.of(Map.of(path, jsonSchema.getBytes(StandardCharsets.UTF_8))));
        loader.add(id, path);
        return loader.finish().get(0);
    }

    public ContractId id() {
        return id;
    }

    /** The same schema under another policy for repair. */
    public Contract with(RepairPolicy repair) {
        return new Contract(id, schema, compiler, policy.with(repair));
    }

    /** What it asks beyond its schema. */
    public Policy policy() {
        return policy;
    }

    public RepairPolicy repairPolicy() {
        return policy.repair();
    }

    /** What the schema asks of each value, for code that follows a document through it. */
    public Shapes shapes() {
        return shapes;
    }

    /** The JSON Schema, for code that walks it. */
    public SchemaNode root() {
        return new SchemaNode(schema, compiler);
    }

    /** Whether the value passes the JSON Schema. Builds no message. */
    public boolean accepts(JsonNode value) {
        return validator().accepts(value);
    }

    /** Why the value fails the JSON Schema; empty exactly when it is {@linkplain #accepts accepted}. */
    public List<Problem> problems(JsonNode value) {
        return validator().problems(value);
    }

    private Validator validator() {
        Validator built = validator;
        if (built == null) {
            built = compiler.validatorOf(schema);
            validator = built;
        }
        return built;
    }
}
