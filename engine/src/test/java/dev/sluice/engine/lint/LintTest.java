package dev.sluice.engine.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
    private static final String GOOD = """
            {'type':'object','additionalProperties':false,'required':['risk'],'x-owner':'team','properties':{
              'risk':{'anyOf':[{'$ref':'#/$defs/Risk'},{'type':'null'}],'default':null},
              'code':{'type':'string','pattern':'^[A-Z+]{3}$'},
              'days':{'type':'array','maxItems':9,'items':{'type':'string','format':'date'}}},
             '$defs':{'Risk':{'type':'string','enum':['low','high']}}}""";

    private static List<String> codes(String schema, String policy) {
        Contracts contracts = Contracts.load(SchemaSources.of(Map.of(
                "sample/v1.schema.json", schema.replace('\'', '"').getBytes(StandardCharsets.UTF_8),
                "sample/v1.yaml", policy.getBytes(StandardCharsets.UTF_8))));
        return Lint.of(contracts.all(), contracts).stream().map(Finding::code).toList();
    }

    @Test
    void aGoodContractHasNoFindings() {
        assertThat(codes(GOOD, """
                rules: [{id: coded, require: 'payload.code.startsWith("payload.x")', message: m}]
                aliases: {keys: {danger: risk}, values: {/risk: {severe: high}}}
                actions: {at: /risk, allow: [low]}""")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'object'} | open_object
            {'type':'array','items':{'type':'boolean'}} | unbounded_list
            {'type':'string','pattern':'^a+$'} | unbounded_string
            {'description':'anything'} | untyped
            {'type':'integer','default':null} | invalid_default
            {'type':'integer','enum':[1,'2']} | invalid_enum
            {'type':['string','null'],'enum':['a']} | null_not_in_enum
            {'type':'object','required':['a'],'additionalProperties':false} | required_undeclared
            {'type':'integer','maximun':3} | misspelled_keyword
            {'type':'integer','nullable':true} | unknown_keyword
            {'type':'integer','maxLength':3} | keyword_for_other_type
            {'type':'integer','minimum':3,'maximum':2} | empty_range
            {'type':'string','maxLength':30,'format':'datetime'} | unknown_format
            {'allOf':[{'type':'integer'},{'type':'string'}]} | impossible
            """)
    void namesTheOneFaultOfAField(String field, String code) {
        assertThat(codes(GOOD.replace("'code':", "'field':" + field + ",'code':"), "wrapping: remove"))
                .containsExactly(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            aliases: {keys: {risk: danger}} | unmatched_alias
            aliases: {values: {/risk: {severe: highest}}} | unmatched_alias
            aliases: {values: {/risks: {severe: high}}} | unmatched_pointer
            actions: {at: /steps/*/tool, allow: [low]} | unmatched_pointer
            actions: {at: /risk, allow: [medium]} | unmatched_action
            rules: [{id: r, require: payload.rsik == "low", message: m}] | unmatched_pointer
            deprecated: {replacement: v2} | missing_replacement
            """)
    void namesTheOneFaultOfAPolicy(String policy, String code) {
        assertThat(codes(GOOD, policy)).containsExactly(code);
    }

    @Test
    void asksForAWayToDecline() {
        assertThat(codes(GOOD.replace(",{'type':'null'}],'default':null", "]"), "wrapping: remove"))
                .containsExactly("no_way_to_decline");
    }
}
