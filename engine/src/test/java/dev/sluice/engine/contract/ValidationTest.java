package dev.sluice.engine.contract;

import static dev.sluice.engine.contract.Schemas.contract;
import static dev.sluice.engine.contract.Schemas.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.verdict.Problem;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'integer'} | 1.0 | 1.5
            {'oneOf':[{'properties':{'k':{'const':'a'}}},{'properties':{'k':{'enum':['b',1]}}}]} | {'k':'b'} | {'k':'1'}
            {'oneOf':[{'properties':{'k':{'const':'a'}}},{'properties':{'k':{'enum':['b',1]}}}]} | {'k':1.0} | {}
            {'$schema':'http://json-schema.org/draft-07/schema#','anyOf':[{'$ref':'#/definitions/o','properties':{'k':{'const':'a'}}}],'definitions':{'o':{'type':'object'},'k':{'$ref':'#/anyOf/0/properties/k'}}} | {'k':'b'} | 1
            {'type':'integer'} | 1e999999999 | 1e-999999999
            {'enum':[1,'a']} | 1.00 | '1'
            {'const':{'a':[100]}} | {'a':[1e2]} | {'a':[100.1]}
            {'const':9007199254740993} | 9007199254740993.0 | 9007199254740992
            {'const':1} | 10e-1 | 1e999999999
            {'uniqueItems':true} | [1,'1',true,[1],{'a':1},10] | [{'a':1,'b':[0]},{'b':[0.0],'a':1.0}]
            {'uniqueItems':true} | [1e999999999,1e999999998] | [1e999999999,10e999999998]
            {'uniqueItems':true} | {'a':1,'b':1} | [1,1]
            {'multipleOf':0.01} | 19.99 | 19.991
            {'multipleOf':3} | 3e999999999 | 1e999999999
            {'multipleOf':0.5} | 0e-999999999 | 5e-999999999
            {'multipleOf':7} | 70000000000000000000000007 | 70000000000000000000000008
            {'maximum':0.3} | 0.30000000000000000000 | 0.30000000000000000001
            {'type':'integer','exclusiveMinimum':0.5} | 1 | 0
            {'exclusiveMaximum':18446744073709551616} | 18446744073709551615 | 1e999999999
            {'maxLength':2} | '😀😀' | 'abc'
            {'minLength':2,'maxLength':1e30} | 'ab' | '😀'
            {'format':'email'} | 'ops@billing.internal' | 'ops@'
            {'format':'date-time'} | '2024-02-29T10:00:00.1234567891Z' | '2023-02-29T10:00:00Z'
            {'format':'time'} | '15:59:60-08:00' | '10:00:00'
            {'format':'json-pointer'} | '/a#b/~0' | '/~2'
            {'format':'color','type':'string'} | 'sea foam' | 1
            {'type':'string','nullable':true,'discriminator':{}} | 'a' | null
            {'$ref':'#/$defs/a b%25[c]','$defs':{'a b%[c]':{'type':'null'}}} | null | 1
            {'$ref':'#n','maximum':3,'$defs':{'x':{'$anchor':'n','minimum':1}}} | 2 | 4
            {'$ref':'#/components/n','components':{'n':{'minimum':1}}} | 2 | 0
            {'$schema':'https://json-schema.org/draft-07/schema','$ref':'#/definitions/n','maximum':3,'definitions':{'n':{'minimum':1}}} | 4 | 0
            {'anyOf':[{'properties':{'a':true}},{'properties':{'b':true}}],'unevaluatedProperties':false} | {'a':1,'b':1} | {'c':1}
            {'$id':'urn:outer','$ref':'urn:list','$defs':{'t':{'$dynamicAnchor':'T','type':'null'},'l':{'$id':'urn:list','items':{'$dynamicRef':'#T'},'$defs':{'t':{'$dynamicAnchor':'T'}}}}} | [null] | [1]
            {'$schema':'https://json-schema.org/draft/2019-09/schema','$recursiveAnchor':true,'maxItems':1,'$ref':'urn:list','$defs':{'l':{'$id':'urn:list','$recursiveAnchor':true,'items':{'$recursiveRef':'#'}}}} | [[1]] | [[1,2]]
            """)
    void judgesAsTheSpecificationDoes(String schema, String valid, String invalid) {
        Contract contract = contract(schema);

        assertThat(contract.problems(json(valid))).isEmpty();
        assertThat(contract.accepts(json(valid))).isTrue();
        assertThat(contract.problems(json(invalid))).isNotEmpty();
        assertThat(contract.accepts(json(invalid))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'pattern':'^(?=a)(.*a){20}$'}",
                "{'not':{'pattern':'^(?=a)(.*a){20}$'}}",
                "{'if':{'pattern':'^(?=a)(.*a){20}$'},'then':false}"
            })
    void failsClosedWhenAPatternRunsOutOfBudget(String schema) {
        JsonNode text = TextNode.valueOf("a".repeat(60) + "!");

        assertThat(contract(schema).accepts(text)).isFalse();
        assertThat(contract(schema).problems(text)).extracting(Problem::code).containsExactly("too_complex");
    }

    @Test
    void judgesRecursiveUnionsWithoutTryingEveryPath() {
        Contract contract = contract("""
                {'oneOf':[{'type':'number'},
                  {'type':'object','properties':{'of':{'$ref':'#'},'op':{'const':'neg'}}},
                  {'type':'object','properties':{'of':{'$ref':'#'},'op':{'const':'abs'}}}]}""");
        String nested = "{'op':'abs','of':".repeat(200) + "%s" + "}".repeat(200);

        assertThat(contract.accepts(json(nested.formatted("1")))).isTrue();
        assertThat(contract.problems(json(nested.formatted("'x'"))))
                .extracting(Problem::pointer)
                .containsExactly("/of".repeat(200));
    }

    @Test
    void failsClosedWhenUnionsRunOutOfBudget() {
        Contract contract = contract("""
                {'not':{'$ref':'#/$defs/n'},'unevaluatedProperties':false,
                 '$defs':{'n':{'oneOf':[{'items':{'$ref':'#/$defs/n'}},{'items':{'$ref':'#/$defs/n'}}]}}}""");
        JsonNode nested = json("[".repeat(40) + "]".repeat(40));

        assertThat(contract.accepts(nested)).isFalse();
        assertThat(contract.problems(nested)).extracting(Problem::code).containsExactly("too_complex");
    }

    @Test
    void validatesTheDeepestDocumentOnASmallStack() throws Exception {
        Contract contract = contract("{'allOf':[{'anyOf':[{'type':'null'},{'type':'array','items':{'$ref':'#'}}]}]}");
        JsonNode nested = json("[".repeat(256) + "]".repeat(256));
        FutureTask<Boolean> verdict = new FutureTask<>(() -> contract.accepts(nested));

        new Thread(null, verdict, "small-stack", 512 << 10).start();

        assertThat(verdict.get()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"hostname", "email", "idn-email", "uri", "ipv6", "duration", "uri-template", "json-pointer"})
    void judgesFormatsOfLongTextWithoutOverflow(String format) {
        JsonNode text = TextNode.valueOf("/a.b".repeat(100_000) + "~ {");

        assertThat(contract("{'format':'" + format + "'}").problems(text))
                .extracting(Problem::code)
                .containsExactly("format");
    }
}
