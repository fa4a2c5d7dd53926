package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.keyword.RefValidator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of one place in a schema, for code that walks it. Nodes for the same place are equal. A child that
 * the schema does not have is a node whose JSON is missing and which, like an absent subschema, accepts everything.
 */
public final class SchemaNode {
    private final JsonNode json;
    private final SchemaLocation location;
    private final Schema enclosing;
    private volatile @Nullable Schema compiled;

    SchemaNode(Schema schema) {
        this(schema.getSchemaNode(), schema.getSchemaLocation(), schema);
        compiled = schema;
    }

    private SchemaNode(JsonNode json, SchemaLocation location, Schema enclosing) {
        this.json = json;
        this.location = location;
        this.enclosing = enclosing;
    }

    /** This subschema as written, which may be a boolean. Callers must not change it. */
    public JsonNode json() {
        return json;
    }

    /** The subschema that is the value of a keyword, such as {@code items}. */
    public SchemaNode child(String keyword) {
        return new SchemaNode(json.path(keyword), location.append(keyword), schema());
    }

    /** A named subschema of a keyword, such as one of {@code properties}. */
    public SchemaNode child(String keyword, String name) {
        return new SchemaNode(
                json.path(keyword).path(name), location.append(keyword).append(name), schema());
    }

    /** A listed subschema of a keyword, such as a branch of {@code anyOf}. */
    public SchemaNode child(String keyword, int index) {
        return new SchemaNode(
                json.path(keyword).path(index), location.append(keyword).append(index), schema());
    }

    /** The target of this subschema's {@code $ref}, if it has one. */
    public @Nullable SchemaNode referenced() {
        for (KeywordValidator validator : schema().getValidators()) {
            if (validator instanceof RefValidator ref) {
                return new SchemaNode(ref.getSchemaRef().getSchema());
            }
        }
        return null;
    }

    /** The file and the JSON pointer of this place. */
    public String location() {
        return location.toString();
    }

    /** Whether the value passes this subschema alone. */
    public boolean accepts(JsonNode value) {
        return schema().validate(value).isEmpty();
    }

    /** Whether one of the schema's patterns is found in the text, as validation would judge it. */
    public boolean patternMatches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).find();
    }

    private Schema schema() {
        Schema schema = compiled;
        if (schema == null) {
            schema = enclosing.getSchemaContext().newSchema(location, json, enclosing);
            compiled = schema;
        }
        return schema;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SchemaNode node && location().equals(node.location());
    }

    @Override
    public int hashCode() {
        return location().hashCode();
    }
}
