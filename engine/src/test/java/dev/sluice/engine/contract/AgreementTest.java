package dev.sluice.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Sluice replaces some of networknt's keywords and cuts failed branches short; neither may change a verdict. */
class AgreementTest {
    /** {@code @} stands for a subschema of a member, and {@code ^} for one of the same value. */
    private static final String[] KEYWORDS = """
            'type':'object' | 'type':['array','integer'] | 'enum':[1,'a',null] | 'const':[] | 'minimum':2 | 'maxLength':1
            | 'required':['a'] | 'minItems':2 | 'maxProperties':1 | 'pattern':'b'
            | 'properties':{'a':@} | 'properties':{'b':@,'c':@} | 'patternProperties':{'[ab]':@} | 'propertyNames':@
            | 'additionalProperties':@ | 'unevaluatedProperties':@ | 'items':@ | 'prefixItems':[@] | 'contains':@
            | 'maxContains':1 | 'unevaluatedItems':@ | 'allOf':[^,^] | 'anyOf':[^,^] | 'oneOf':[^,^] | 'not':^ | 'if':^
            | 'then':^ | 'else':^ | 'dependentSchemas':{'a':^} | 'dependentRequired':{'b':['c']}""".split("\\s+\\| ");

    private final Random random = new Random(7);

    @Test
    void agreesWithUnmodifiedNetworkntOnRandomSchemas() {
        SchemaRegistry stock = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
        for (int i = 0; i < 3000; i++) {
            String schema = schema(3, false);
            Contract contract = Schemas.contract(schema);
            Schema reference = stock.getSchema(Schemas.json(schema));
            for (int j = 0; j < 20; j++) {
                JsonNode value = Schemas.json(value(3));
                boolean valid = reference.validate(value).isEmpty();

                assertThat(contract.accepts(value))
                        .as("%s on %s", schema, value)
                        .isEqualTo(valid);
                assertThat(contract.problems(value).isEmpty())
                        .as("%s on %s", schema, value)
                        .isEqualTo(valid);
            }
        }
    }

    private String schema(int depth, boolean mayRecurse) {
        if (depth == 0 || random.nextInt(6) == 0) {
            return pick("true", "false", "{'type':'integer'}", mayRecurse ? "{'$ref':'#'}" : "{'required':['b']}");
        }
        Map<String, String> keywords = new TreeMap<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
            String template = pick(KEYWORDS);
            StringBuilder keyword = new StringBuilder();
            for (int at = 0; at < template.length(); at++) {
                char c = template.charAt(at);
                keyword.append(c == '@' || c == '^' ? schema(depth - 1, mayRecurse || c == '@') : String.valueOf(c));
            }
            keywords.put(template.substring(0, template.indexOf(':')), keyword.toString());
        }
        return "{" + String.join(",", keywords.values()) + "}";
    }

    private String value(int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return pick("1", "2", "2.5", "'a'", "'ab'", "null", "true");
        }
        boolean object = random.nextBoolean();
        StringJoiner members = object ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
        for (String name : new String[] {"'a':", "'b':", "'c':"}) {
            if (random.nextBoolean()) {
                members.add((object ? name : "") + value(depth - 1));
            }
        }
        return members.toString();
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }
}
