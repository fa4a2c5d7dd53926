package dev.sluice.engine;

import static dev.sluice.engine.Fixtures.check;
import static dev.sluice.engine.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.RepairPolicy.Guard;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairPolicyTest {
    private static final Contract CONTRACT = Fixtures.contract("""
            {"type": "object", "properties": {"text": {"type": "string"}, "levels": {"items": {"enum": ["high"]}}}}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FENCE_REMOVED | ```{"text": "a"}```  | WRAPPED
            ENUM_CASE     | {"levels": ["HIGH"]} | REPAIR_OFF
            """)
    void holdsWhatNeedsAForbiddenEdit(ChangeKind kind, String output, Reason reason) {
        Contract strict = CONTRACT.with(new RepairPolicy(Set.of(kind), Set.of(), Map.of(), Map.of()));

        assertThat(check(CONTRACT, output)).isInstanceOf(Verdict.Delivered.class);
        assertThat(((Verdict.Held) check(strict, output)).reason()).isEqualTo(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BLANK       | {"text": "___"}
            TEMPLATE    | {"text": ""}
            SCHEMA_ECHO | {"type": "object", "properties": {"text": {}}}
            MENTION     | I use {} here
            LATEX       | {"text": "a \\to b"}
            """)
    void deliversOnceAGuardIsOff(Guard guard, String output) {
        Contract trusting = CONTRACT.with(new RepairPolicy(Set.of(), Set.of(guard), Map.of(), Map.of()));

        assertThat(check(CONTRACT, output)).isInstanceOf(Verdict.Held.class);
        assertThat(check(trusting, output)).isInstanceOf(Verdict.Delivered.class);
    }

    @Test
    void appliesDeclaredAliases() {
        Contract aliased = CONTRACT.with(new RepairPolicy(
                Set.of(), Set.of(), Map.of("body", "text"), Map.of("/levels/*", Map.of("hoch", parse("\"high\"")))));

        Verdict.Delivered verdict = (Verdict.Delivered) check(aliased, "{\"body\": \"hoch\", \"levels\": [\"hoch\"]}");

        assertThat(verdict.payload().json()).isEqualTo("{\"text\":\"hoch\",\"levels\":[\"high\"]}");
        assertThat(verdict.changes()).extracting(Change::kind).containsOnly(ChangeKind.ALIAS_APPLIED);
    }
}
