package dev.sluice.engine.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractDiffTest {
    private static final String CAT =
            "{'type':'object','properties':{'kind':{'const':'cat'},'lives':{'type':'%s'}},'required':['kind']}";
    private static final String DOG = "{'type':'object','properties':{'kind':{'const':'dog'}},'required':['kind']}";

    private static ContractDiff diff(String older, String newer) {
        ContractId id = new ContractId("sample", "v1");
        return ContractDiff.of(Contract.of(id, older.replace('\'', '"')), Contract.of(id, newer.replace('\'', '"')));
    }

    private static String told(List<Difference> differences) {
        return differences.stream()
                .map(difference -> (difference.pointer() + " " + difference.message()).strip())
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'integer'} | {'type':'number'} | may now be a fractional number
            {'type':'string'} | {'anyOf':[{'type':'string'},{'type':'null'}]} | may now be null
            {'enum':['a']} | {'enum':['a','b']} | may now be "b"
            {'enum':['a']} | {'type':'string'} | is no longer limited to ["a"]
            {'type':'number','maximum':5} | {'type':'number','maximum':9} | maximum 5 became maximum 9
            {'type':'number','exclusiveMinimum':0} | {'type':'number','minimum':0} | exclusiveMinimum 0 became minimum 0
            {'required':['a']} | {} | /a the field is no longer required
            {'properties':{'a':{}}} | {} | /a the field was removed
            {'additionalProperties':false} | {} | may now have undeclared fields
            {'items':{'format':'date'}} | {'items':{}} | /* format "date" was removed
            {'contains':{'const':1}} | {} | cannot be proven to still meet contains
            """)
    void looseningBreaksAndTighteningDoesNot(String strict, String loose, String expected) {
        assertThat(told(diff(strict, loose).breaking())).isEqualTo(expected);
        assertThat(diff(loose, strict).breaking()).isEmpty();
        assertThat(diff(loose, strict).compatible()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':['string','null']} | {'anyOf':[{'type':'string'},{'type':'null'}],'title':'Name'}
            {'type':'integer','exclusiveMinimum':0} | {'type':'integer','minimum':1}
            {'enum':['a','b']} | {'oneOf':[{'const':'b'},{'const':'a'}]}
            {'type':'string','maxLength':3} | {'allOf':[{'$ref':'#/$defs/S'}],'$defs':{'S':{'type':'string','maxLength':3}}}
            """)
    void anotherWayToWriteTheSameIsNoChange(String one, String other) {
        assertThat(diff(one, other)).isEqualTo(new ContractDiff(List.of(), List.of()));
    }

    @Test
    void aNewFieldBreaksOnlyAClosedObject() {
        String closed = "{'properties':{%s},'additionalProperties':false}";
        assertThat(told(diff(closed.formatted(""), closed.formatted("'a':{}")).breaking()))
                .isEqualTo("/a the field is new, and the old version forbids it");
    }

    @Test
    void followsTaggedUnions() {
        String pets = "{'oneOf':[" + CAT + "," + DOG + "]}";
        assertThat(told(diff(pets.formatted("integer"), pets.formatted("string"))
                        .breaking()))
                .isEqualTo("/lives may now be a string");
        assertThat(diff(pets.formatted("number"), pets.formatted("integer")).breaking())
                .isEmpty();
        assertThat(told(diff(DOG, pets.formatted("integer")).breaking()))
                .isEqualTo("has a new alternative, with kind \"cat\"");
    }

    @Test
    void followsRecursion() {
        String tree =
                "{'type':'object','properties':{'size':{'type':'%s'},'kids':{'type':'array','items':{'$ref':'#'}}}}";
        assertThat(diff(tree.formatted("integer"), tree.formatted("number")).breaking())
                .contains(new Difference("/size", "may now be a fractional number"));
        assertThat(diff(tree.formatted("number"), tree.formatted("integer")).breaking())
                .isEmpty();
    }
}
