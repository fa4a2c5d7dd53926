package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.regex.Budget;
import dev.sluice.engine.regex.TooComplexException;
import dev.sluice.engine.schema.Subschema;
import dev.sluice.engine.validate.Compiler;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of one place in a schema, for code that walks it. Nodes for the same place are equal. A child that
 * the schema does not have, or that its dialect ignores, is a node whose JSON is missing and which accepts everything.
 */
public final class SchemaNode {
    private static final long PATTERN_READS = 100_000;

    private final Subschema place;
    private final Compiler compiler;

    SchemaNode(Subschema place, Compiler compiler) {
        this.place = place;
        this.compiler = compiler;
    }

    /** This subschema as written, which may be a boolean. Callers must not change it. */
    public JsonNode json() {
        return place.json();
    }

    /** Whether a keyword that validates is written here and has effect: draft-07 ignores those beside a reference. */
    public boolean enforces(String keyword) {
        return place.enforces(keyword);
    }

    /** The subschema that is the value of a keyword, such as {@code items}. */
    public SchemaNode child(String keyword) {
        return new SchemaNode(place.child(keyword), compiler);
    }

    /** A named subschema of a keyword, such as one of {@code properties}. */
    public SchemaNode child(String keyword, String name) {
        return new SchemaNode(place.child(keyword, name), compiler);
    }

    /** A listed subschema of a keyword, such as a branch of {@code anyOf}. */
    public SchemaNode child(String keyword, int index) {
        return child(keyword, Integer.toString(index));
    }

    /** The target of this subschema's {@code $ref}, if it has one. */
    public @Nullable SchemaNode referenced() {
        Subschema target = place.referenced();
        return target == null ? null : new SchemaNode(target, compiler);
    }

    /** The file and the JSON pointer of this place, such as {@code order/v1.schema.json#/properties/id}. */
    public String location() {
        return place.location();
    }

    /** Whether the value passes this subschema alone. */
    public boolean accepts(JsonNode value) {
        return json().isMissingNode() || compiler.validatorOf(place).accepts(value);
    }

    /**
     * Whether one of the schema's patterns is found in the text, as validation would judge it. A match that is too
     * costly to decide counts as found, so that no caller drops the field as undeclared, and so does any text for a
     * broken pattern, which can only stand where the dialect ignores it.
     */
    public boolean patternMatches(String pattern, String text) {
        try {
            return place.file().pattern(pattern).isFoundIn(text, new Budget(PATTERN_READS));
        } catch (TooComplexException | IllegalArgumentException e) {
            return true;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SchemaNode node && place.equals(node.place);
    }

    @Override
    public int hashCode() {
        return place.hashCode();
    }

    @Override
    public String toString() {
        return location();
    }
}
