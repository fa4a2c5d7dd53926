package dev.sluice.engine.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.Fixtures;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PromptTest {
    private static final String POLICY = """
            prose: [/notes/*/text]
            rules: [{id: some, require: size(payload.notes) > 0, message: give at least one note}]
            prompt: {template: v1.mustache, version: 1.10, variables: {tone: dry, audience: null}}""";

    private static Contract templated(String template) {
        return Contracts.load(SchemaSources.of(Map.of(
                        "memo/v1.schema.json", "{\"properties\": {\"notes\": {\"type\": \"array\"}}}".getBytes(UTF_8),
                        "memo/v1.yaml", POLICY.getBytes(UTF_8),
                        "memo/v1.mustache", template.getBytes(UTF_8))))
                .all()
                .iterator()
                .next();
    }

    @Test
    void outlinesTypesLimitsUnionsAndRecursion() {
        Contract contract = Fixtures.contract("""
                {"type": "object", "required": ["id", "tree", "pay"], "properties": {
                  "id": {"type": "string", "format": "uuid", "description": "Of the\\n order."},
                  "score": {"anyOf": [{"type": "null"}, {"type": "number", "minimum": 0, "exclusiveMaximum": 1}]},
                  "size": {"enum": ["S", "M", 3]},
                  "done?": {"type": "boolean"},
                  "tags": {"type": "array", "maxItems": 5, "uniqueItems": true, "items": {"type": "string", "minLength": 1}},
                  "stock": {"type": "object", "additionalProperties": {"type": "integer"}},
                  "at": {"type": "array", "prefixItems": [{"type": "number"}, {"type": "string"}], "items": false},
                  "extra": {},
                  "tree": {"$ref": "#/$defs/node"},
                  "pay": {"oneOf": [
                    {"type": "object", "required": ["iban"], "properties": {"iban": {"type": "string"}}},
                    {"type": "object", "required": ["card"], "properties": {"card": {"type": "integer"}}}]}},
                 "$defs": {"node": {"type": "object", "required": ["kids"],
                   "properties": {"kids": {"type": "array", "items": {"$ref": "#/$defs/node"}}}}}}""");

        assertThat(Outline.of(contract)).isEqualTo("""
                JSON: object
                - id: string (uuid). Of the order.
                - score (optional): number (at least 0, under 1) or null
                - size (optional): 3 or "S" | "M"
                - "done?" (optional): true | false
                - tags (optional): list (at most 5 items, all different) of string (not empty)
                - stock (optional): object
                  - any other key: integer
                - at (optional): list
                  - item 1: number
                  - item 2: string
                - extra (optional): any value
                - tree: object
                  - kids: list of object like tree
                - pay: one of these
                  - object
                    - iban: string
                  - object
                    - card: integer""");
    }

    @Test
    void neverReadsAValueAsTemplateAndAddsThePartsThatAreNotPlaced() {
        Prompt prompt = Prompt.of(
                templated(
                        "\uFEFFBe {{tone}} for {{audience}}.\r\n{{#language}}In {{language}}.{{/language}}\r\n{{rules}}"),
                Map.of("audience", "<R&D> {{fields}} $1", "language", "Welsh"));

        assertThat(prompt.version()).isEqualTo("1.10");
        assertThat(prompt.text())
                .startsWith(
                        "Be dry for <R&D> {{fields}} $1.\nIn Welsh.\nRules:\n- give at least one note\n\nAnswer with JSON")
                .contains("Invent nothing", "Write notes[].text in Welsh.");
    }

    @Test
    void namesMissingAndUnknownVariablesTogether() {
        assertThatThrownBy(() -> Prompt.of(templated("{{tone}}"), Map.of("tnoe", "warm")))
                .hasMessageContainingAll("no variable tnoe", "audience, language, tone", "audience has no default");
    }

    @Test
    void refusesABrokenTemplateAtLoad() {
        assertThatThrownBy(() -> templated("{{tone.class}} {{#x}}{{/x}}"))
                .hasMessageContainingAll("memo/v1.mustache", "tone.class, x");
        assertThatThrownBy(() -> templated("{{> other}}")).hasMessageContaining("a template is one file");
        assertThatThrownBy(() -> templated("{{#tone}}")).hasMessageContaining("not Mustache");
        assertThatThrownBy(() -> templated(" \n")).hasMessageContaining("it is empty");
    }
}
