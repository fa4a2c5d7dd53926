package dev.sluice.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.RepairPolicy.Guard;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.verdict.ChangeKind;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyFileTest {
    private static final ContractId V2 = new ContractId("note", "v2");
    private static final String FULL = """
            rules:                      # CEL over `payload` and `event`
              - id: confident
                require: payload.status != "success" || payload.confidence >= 0.3
                message: a success needs a confidence of 0.3 or more
            actions: {at: /action, allow: [create_draft], needs_approval: [delete_user]}
            aliases:
              keys: {risk: risk_level}
              values: {/risk_level: {严重: high}}
            wrapping: remove            # or `review`, where anything around the JSON is a fault
            repair: {by_rule: true, by_model: format}    # or `regenerate`, or `none`
            audit_sample: 0.01
            convert: {v1: v2-to-v1.jslt}
            deprecated: {sunset: 2027-10-01, replacement: v3}
            """;

    private final Map<String, byte[]> files = new HashMap<>();

    PolicyFileTest() {
        put("v1.schema.json", "{}");
        put("v2.schema.json", "{}");
        put("v2-to-v1.jslt", "{* : .}");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
    void readsEverySectionHoweverTheFileWasSaved(String encoding, boolean windows) {
        files.put(
                "note/v2.yaml",
                (windows ? "\uFEFF" + FULL.replace("\n", "\r\n") : FULL).getBytes(Charset.forName(encoding)));
        Policy policy = policy();
        assertThat(policy.rules()).extracting(BusinessRule::id).containsExactly("confident");
        assertThat(policy.actions())
                .isEqualTo(new ActionPolicy("/action", Set.of("create_draft"), Set.of("delete_user")));
        assertThat(policy.repair())
                .isEqualTo(new RepairPolicy(
                        Set.of(),
                        Set.of(),
                        Map.of("risk", "risk_level"),
                        Map.of("/risk_level", Map.of("严重", TextNode.valueOf("high")))));
        assertThat(policy.auditSample()).isEqualTo(0.01);
        assertThat(policy.converters()).containsOnlyKeys(new ContractId("note", "1"));
        assertThat(policy.deprecation()).isEqualTo(new Deprecation(LocalDate.of(2027, 10, 1), "v3"));
    }

    @Test
    void keepsBareWordsAsTheyWereTyped() {
        put(
                "v2.yaml",
                "actions: {at: /a, allow: [no, on, 010, 1.10, 2027-01-01, 12:30]}\ndeprecated: {replacement: 2.10}");
        assertThat(Objects.requireNonNull(policy().actions()).allow())
                .containsExactly("no", "on", "010", "1.10", "2027-01-01", "12:30");
        assertThat(policy().deprecation()).isEqualTo(new Deprecation(null, "v2.10"));
    }

    @Test
    void hasASwitchForEachKindAndGuard() {
        for (ChangeKind kind : EnumSet.range(ChangeKind.FENCE_REMOVED, ChangeKind.EXTRA_FIELD_DROPPED)) {
            put("v2.yaml", "repair: {kinds: {" + kind.code() + ": false}}");
            assertThat(policy().repair().forbidden()).containsExactly(kind);
            put("v2.yaml", "wrapping: review\nrepair: {by_rule: false, kinds: {" + kind.code() + ": true}}");
            assertThat(policy().repair().forbidden()).hasSize(29).doesNotContain(kind);
        }
        for (Guard guard : Guard.values()) {
            put("v2.yaml", "guards: {" + guard.code() + ": false}");
            assertThat(policy().repair().guardsOff()).containsExactly(guard);
        }
    }

    @Test
    void tellsEveryFaultWithItsLine() {
        put("v2.yaml", """
                rules:
                  - {id: a, require: paylod.x, message: m}
                  - {id: a, require: event.modle == 1, mesage: m}
                  - id: b
                    require: ! payload.done
                    message: m
                actions: {at: action, allow: [x], needs_approval: [x]}
                repair: {by_rule: no}
                wraping: review
                audit_sample: 1
                audit_sample: 0
                convert: {v0: ../../etc/x.jslt}
                deprecated: {sunset: 2027-02-30}
                """);
        assertThatThrownBy(this::policy)
                .hasMessageContainingAll(
                        "note/v2.yaml:2: rule a: unknown name paylod",
                        ":3: another rule has the id a",
                        ":3: rule a: event has no field modle",
                        ":3: unknown key mesage; did you mean message?",
                        ":5: YAML takes a leading !",
                        ":7: actions.at must match",
                        ":7: x is also in allow",
                        ":8: repair.by_rule must be a boolean",
                        ":9: unknown key wraping; did you mean wrapping?",
                        ":11: audit_sample is given twice",
                        ":12: there is no contract note:v0",
                        ":12: there is no file",
                        ":13: deprecated.sunset must be a valid date");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[1]",
                "rules: {a: 1}",
                "rules: [1, [2]]",
                "a: &a [*a]",
                "{}\n---\n{}",
                "rules:\n\t- x",
                "convert: [a]",
                "convert: {v2: v2-to-v1.jslt}",
                "aliases: {values: 1}",
                "deprecated: {sunset: 20271001}",
                "{actions: {at: /a, allow: [x], needs_approval: [y]}, aliases: {values: {/a: {y: x}}}}"
            })
    void refusesWhatIsNoPolicy(String text) {
        put("v2.yaml", text);
        assertThatThrownBy(this::policy)
                .isInstanceOf(BrokenContractsException.class)
                .hasMessageStartingWith("note/v2.yaml:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v2.yml",
                "V2.yaml",
                "2.yaml",
                "v3.yaml",
                "v2.YAML",
                "v2.yaml.txt",
                "policy.yaml",
                "v2.policy.json",
                "v2",
                "sub/v2.yaml"
            })
    void neverPassesOverAStrayPolicy(String name) {
        put(name, "{}");
        assertThatThrownBy(this::policy).hasMessageStartingWith("note/" + name + ": ");
    }

    @Test
    void aConverterImportsOnlyFromTheContracts() {
        put("v2.yaml", "convert: {v1: v2-to-v1.jslt}");
        put("v2-to-v1.jslt", "import \"shared.jslt\" as shared\nshared:same(.)");
        assertThatThrownBy(this::policy).hasMessageContaining("there is no file note/shared.jslt");
        put("shared.jslt", "def same(x) $x");
        assertThat(policy().converters()).hasSize(1);
    }

    @Test
    void aRevisionKeepsWhatIsBrokenAndLoadsTheRest() {
        put("v2.yaml", "audit_sample: 0.5");
        Contracts before = Contracts.load(SchemaSources.of(files));
        put("v2.yaml", "audit_sample: [");
        put("v3.schema.json", "{}");
        Contracts.Revision revision = before.revise(SchemaSources.of(files));
        assertThat(revision.faults()).singleElement().asString().startsWith("note/v2.yaml:1:");
        assertThat(revision.contracts().find(V2)).isSameAs(before.find(V2));
        assertThat(revision.contracts().all()).hasSize(3);

        files.put("note/v2.yml", files.remove("note/v2.yaml"));
        assertThat(before.revise(SchemaSources.of(files)).contracts().find(V2)).isSameAs(before.find(V2));
    }

    private void put(String name, String text) {
        files.put("note/" + name, text.getBytes(StandardCharsets.UTF_8));
    }

    private Policy policy() {
        return Objects.requireNonNull(Contracts.load(SchemaSources.of(files)).find(V2))
                .policy();
    }
}
