package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.regex.RegularExpression;
import dev.sluice.engine.regex.Regex;
import dev.sluice.engine.schema.Draft;
import dev.sluice.engine.schema.Subschema;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles subschemas into networknt's validators, each once and when first needed. Safe to share between threads. */
public final class Compiler {
    private static final Map<Draft, Dialect> DIALECTS = Map.of(
            Draft.DRAFT_07, dialect(SpecificationVersion.DRAFT_7),
            Draft.DRAFT_2019_09, dialect(SpecificationVersion.DRAFT_2019_09),
            Draft.DRAFT_2020_12, dialect(SpecificationVersion.DRAFT_2020_12));
    private static final SchemaRegistry REGISTRY = SchemaRegistry.builder()
            .defaultDialectId(SpecificationVersion.DRAFT_2020_12.getDialectId())
            .schemaRegistryConfig(SchemaRegistryConfig.builder()
                    .locale(Locale.ROOT)
                    .regularExpressionFactory(Compiler::namePattern)
                    .build())
            .build();

    final boolean assertsFormats;
    private final Map<Subschema, Schema> compiled = new ConcurrentHashMap<>();
    private final Map<Subschema, Validator> validators = new ConcurrentHashMap<>();

    public Compiler(boolean assertsFormats) {
        this.assertsFormats = assertsFormats;
    }

    /** The subschema, and all that it leads to, must have passed its meta-schema and been linked without fault. */
    public Validator validatorOf(Subschema place) {
        return validators.computeIfAbsent(place, key -> new Validator(compile(key), key.file()));
    }

    Schema compile(Subschema place) {
        Schema schema = compiled.get(place);
        return schema != null ? schema : build(place);
    }

    private synchronized Schema build(Subschema place) {
        Schema schema = compiled.get(place);
        if (schema == null) {
            Dialect dialect = Objects.requireNonNull(DIALECTS.get(place.draft()));
            Keywords keywords = new Keywords(place, this, dialect, REGISTRY);
            // patternProperties tells its subschemas apart by the last step of their locations.
            SchemaLocation location = SchemaLocation.DOCUMENT.append(place.location());
            schema = Leaf.orSame(REGISTRY.create(keywords, location, enforcedPart(place), null));
            compiled.put(place, schema);
        }
        return schema;
    }

    /** networknt sees no identifier, dialect or annotation, so it resolves nothing and skips nothing at run time. */
    private static JsonNode enforcedPart(Subschema place) {
        if (place.json().isBoolean()) {
            return place.json();
        }
        ObjectNode enforced = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> keyword : place.json().properties()) {
            if (place.enforces(keyword.getKey())) {
                enforced.set(keyword.getKey(), keyword.getValue());
            }
        }
        return enforced;
    }

    private static Dialect dialect(SpecificationVersion version) {
        return Dialect.builder(version.getDialectId())
                .specificationVersion(version)
                .build();
    }

    private static RegularExpression namePattern(String source) {
        Regex regex = new Regex(source);
        return name -> regex.isFoundIn(name, Run.NAME_BUDGET.get());
    }
}
