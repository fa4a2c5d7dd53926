package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.keyword.AdditionalPropertiesValidator;
import com.networknt.schema.keyword.AllOfValidator;
import com.networknt.schema.keyword.ContainsValidator;
import com.networknt.schema.keyword.DependenciesValidator;
import com.networknt.schema.keyword.DependentRequired;
import com.networknt.schema.keyword.DependentSchemas;
import com.networknt.schema.keyword.IfValidator;
import com.networknt.schema.keyword.ItemsLegacyValidator;
import com.networknt.schema.keyword.ItemsValidator;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.keyword.PatternPropertiesValidator;
import com.networknt.schema.keyword.PrefixItemsValidator;
import com.networknt.schema.keyword.PropertiesValidator;
import com.networknt.schema.keyword.UnevaluatedItemsValidator;
import com.networknt.schema.keyword.UnevaluatedPropertiesValidator;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.schema.Draft;
import dev.sluice.engine.schema.Subschema;
import org.jspecify.annotations.Nullable;

/** Chooses the validator of each keyword of one subschema: networknt's to walk the document, or one of Sluice's. */
final class Keywords extends SchemaContext {
    final Subschema place;
    private final Compiler compiler;

    Keywords(Subschema place, Compiler compiler, Dialect dialect, SchemaRegistry registry) {
        super(dialect, registry);
        this.place = place;
        this.compiler = compiler;
    }

    @Override
    public Schema newSchema(SchemaLocation location, JsonNode json, Schema parent) {
        return json.isBoolean()
                ? getSchemaRegistry().create(this, location, json, parent)
                : compiler.compile(place.file().placeOf(json));
    }

    @Override
    public @Nullable KeywordValidator newValidator(SchemaLocation at, String keyword, JsonNode rule, Schema parent) {
        return switch (keyword) {
            case "properties" -> new PropertiesValidator(at, rule, parent, this);
            case "patternProperties" -> new PatternPropertiesValidator(at, rule, parent, this);
            case "additionalProperties" -> additionalProperties(at, rule, parent);
            case "unevaluatedProperties" -> new UnevaluatedPropertiesValidator(at, rule, parent, this);
            case "prefixItems" -> new PrefixItemsValidator(at, rule, parent, this);
            case "items" ->
                place.draft() == Draft.DRAFT_2020_12
                        ? new ItemsValidator(at, rule, parent, this)
                        : new ItemsLegacyValidator(at, rule, parent, this);
            case "unevaluatedItems" -> new UnevaluatedItemsValidator(at, rule, parent, this);
            case "contains" -> new ContainsValidator(at, rule, parent, this);
            case "dependencies" -> new DependenciesValidator(at, rule, parent, this);
            case "dependentRequired" -> new DependentRequired(at, rule, parent, this);
            case "dependentSchemas" -> new DependentSchemas(at, rule, parent, this);
            case "allOf" -> new AllOfValidator(at, rule, parent, this);
            case "if" -> new IfValidator(at, rule, parent, this);
            case "anyOf", "oneOf" -> new Union(keyword, place, compiler);
            case "$ref", "$dynamicRef", "$recursiveRef" -> new Reference(keyword, place, compiler);
            case "not" -> not(rule, newSchema(at, rule, parent));
            case "propertyNames" -> propertyNames(rule, newSchema(at, rule, parent));
            case "format" -> compiler.assertsFormats ? Assertion.of(keyword, rule, place.file(), this) : null;
            default -> Assertion.of(keyword, rule, place.file(), this);
        };
    }

    /** networknt builds an error for each extra field, and a branch that has failed already tends to have many. */
    private KeywordValidator additionalProperties(SchemaLocation location, JsonNode rule, Schema parent) {
        return new AdditionalPropertiesValidator(location, rule, parent, this) {
            @Override
            public void validate(ExecutionContext context, JsonNode value, JsonNode document, NodePath at) {
                if (!((Run) context).isDecided()) {
                    super.validate(context, value, document, at);
                }
            }
        };
    }

    private static Rule not(JsonNode rule, Schema forbidden) {
        return new Rule("not") {
            @Override
            void apply(Run run, JsonNode value, NodePath at) {
                if (run.passes(forbidden, value, at)) {
                    run.fail(keyword, rule, value, at);
                }
            }
        };
    }

    private static Rule propertyNames(JsonNode rule, Schema allowed) {
        return new Rule("propertyNames") {
            @Override
            void apply(Run run, JsonNode value, NodePath at) {
                value.fieldNames().forEachRemaining(name -> {
                    if (!run.passes(allowed, TextNode.valueOf(name), at.append(name))) {
                        run.fail(keyword, rule, TextNode.valueOf(name), at.append(name));
                    }
                });
            }
        };
    }
}
