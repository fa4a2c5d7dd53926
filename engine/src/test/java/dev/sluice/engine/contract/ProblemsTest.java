package dev.sluice.engine.contract;

import static dev.sluice.engine.contract.Schemas.contract;
import static dev.sluice.engine.contract.Schemas.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.verdict.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemsTest {
    private static final String PAYMENT = """
            {'oneOf':[{'$ref':'#/$defs/card'},{'$ref':'#/$defs/bank'},{'type':'null'}],'$defs':{
              'card':{'type':'object','properties':{'by':{'const':'card'},'last4':{'maxLength':4}},'required':['by','last4']},
              'bank':{'type':'object','properties':{'by':{'const':'bank'},'iban':{'type':'string'}},'required':['by','iban']}}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'properties':{'risk':{'enum':['low','high']}}} | {'risk':'dire'} | enum | /risk | risk must be one of "low", "high", but is "dire"
            {'items':{'required':['a/b']}} | [{}] | required | /0/a~1b | [0].a/b is required, but is missing
            {'additionalProperties':false} | {'x':1} | additional_properties | /x | x is not a field that the schema allows
            {'unevaluatedProperties':false} | {'x':1} | unevaluated_properties | /x | x is not a field that the schema allows
            {'prefixItems':[true],'items':false} | [1,2] | additional_items | /1 | [1] is an item more than the schema allows
            {'$schema':'http://json-schema.org/draft-07/schema#','items':[true],'additionalItems':false} | [1,2] | additional_items | /1 | [1] is an item more than the schema allows
            {'type':['integer','null']} | '7' | type | `` | the document must be an integer or null, but is "7"
            {'minLength':1} | '' | min_length | `` | the document must have at least 1 character, but has 0
            {'dependentRequired':{'a':['b']}} | {'a':1} | dependent_required | /b | b is required when a is present, but is missing
            {'propertyNames':{'maxLength':1}} | {'ab':1} | property_names | /ab | ab must have a name that matches {"maxLength": 1}, but is named "ab"
            {'contains':{'const':1}} | [2] | contains | `` | the document must have at least 1 of its items match {"const": 1}, but has fewer
            {'anyOf':[{'type':'integer','minimum':1},{'type':'null'}]} | 0 | minimum | `` | the document must be at least 1, but is 0
            {'anyOf':[{'type':'integer'},{'type':'null'}]} | [] | type | `` | the document must be an integer or null, but is an array
            {'anyOf':[{'const':'a'},{'const':'b'}]} | 'c' | enum | `` | the document must be one of "a", "b", but is "c"
            {'oneOf':[{'minimum':1},{'maximum':3}]} | 2 | one_of | `` | the document must match exactly one of its allowed forms, but is 2 and matches several
            """)
    void namesTheFieldTheRuleAndWhatWasFound(String schema, String value, String code, String pointer, String text) {
        assertThat(contract(schema).problems(json(value))).containsExactly(new Problem(code, pointer, text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'by':'bank','last4':'1234'} | iban is required, but is missing
            {'by':'cash'} | by must be one of "card", "bank", but is "cash"
            {'iban':'X'} | by is required, but is missing
            """)
    void reportsOnlyTheBranchThatWasMeant(String value, String message) {
        assertThat(contract(PAYMENT).problems(json(value)))
                .extracting(Problem::message)
                .containsExactly(message);
    }

    @Test
    void listsAHundredErrorsAndCountsTheRest() {
        List<Problem> problems = contract("{'items':{'type':'null'}}").problems(json("[" + "1,".repeat(4999) + "1]"));

        assertThat(problems).hasSize(101).endsWith(new Problem("more_errors", "", "4900 more errors are not listed"));
    }

    @Test
    void keepsLongValuesShortAndOnOneLine() {
        assertThat(contract("{'type':'null'}").problems(json("'a\\n" + "b".repeat(500) + "'")))
                .extracting(Problem::message)
                .containsExactly("the document must be null, but is \"a\\n" + "b".repeat(58) + "...\"");
    }
}
