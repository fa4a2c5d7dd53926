package dev.sluice.engine.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaExportTest {
    private static final ContractId ID = new ContractId("order", "v1");

    private static Contract contract(String schema) {
        return Contract.of(ID, schema.replace('\'', '"'));
    }

    private static Contract withField(String schema) {
        return contract("{'type':'object','required':['x'],'properties':{'x':" + schema + "}}");
    }

    private static JsonNode json(String text) throws JsonProcessingException {
        return new ObjectMapper().readTree(text.replace('\'', '"'));
    }

    private static Contract asContract(SchemaExport export) {
        return Contract.of(ID, export.schema().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        OPENAI    | {'type':'integer','minimum':1} | {'type':'integer','minimum':1} | ``
        PORTABLE  | {'type':'integer','minimum':1,'description':'Pieces.'} | {'type':'integer','description':'Pieces. (minimum: 1)'} | minimum
        OPENAI    | {'type':'string','maxLength':5,'format':'date'} | {'type':'string','format':'date','description':'(maxLength: 5)'} | maxLength
        ANTHROPIC | {'type':'string','format':'uri','pattern':'^h'} | {'type':'string','format':'uri','pattern':'^h'} | ``
        ANTHROPIC | {'type':'array','items':{'type':'null'},'minItems':2} | {'type':'array','items':{'type':'null'},'description':'(minItems: 2)'} | minItems
        PORTABLE  | {'enum':['a','bb',null],'maxLength':1} | {'anyOf':[{'type':'string','enum':['a']},{'type':'null'}]} | ``
        PORTABLE  | {'const':3} | {'type':'integer','enum':[3]} | ``
        OPENAI    | {'allOf':[{'type':['number','string']},{'type':'integer','maximum':9}]} | {'type':'integer','maximum':9} | ``
        OPENAI    | {'type':'number','anyOf':[{'maximum':0},{'minimum':5}]} | {'anyOf':[{'type':'number','maximum':0},{'type':'number','minimum':5}]} | ``
        ANTHROPIC | {'oneOf':[{'type':'string'},{'type':'null'}]} | {'anyOf':[{'type':'string','description':'(oneOf: exactly one branch)'},{'type':'null'}]} | oneOf
        ANTHROPIC | {'properties':{'a':{'type':'null'},'b':false}} | {'type':'object','properties':{'a':{'type':'null'}},'required':[],'additionalProperties':false} | ``
        """)
    void keepsWhatTheTargetTakesAndTellsTheRest(Target target, String field, String exported, String dropped)
            throws IOException {
        SchemaExport export = SchemaExport.of(withField(field), target);

        assertThat((Object) json(export.schema().at("/properties/x").toString()))
                .isEqualTo(json(exported));
        assertThat(export.dropped().stream().map(SchemaExport.Dropped::keyword).collect(Collectors.joining(" ")))
                .isEqualTo(dropped);
    }

    @Test
    void dropsPatternsThatNoGrammarCanFollow() {
        assertThat(SchemaExport.of(withField("{'type':'string','pattern':'^(?!-)a'}"), Target.ANTHROPIC)
                        .dropped())
                .containsExactly(
                        new SchemaExport.Dropped("order/v1.schema.json#/properties/x", "pattern", "\"^(?!-)a\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {}                                                          | #/properties/x: any value
        {'type':'object','additionalProperties':{'type':'string'}}  | #/properties/x: the keys of this object are free
        {'type':'array'}                                            | #/properties/x: constrained output needs a schema for this list
        {'enum':[[1]]}                                              | #/properties/x: constrained output has no fixed
        {'type':'object','required':['y']}                          | #/properties/x: the required field y
        {'type':'array','items':{'$ref':'#'}}                       | recursive
        """)
    void namesThePlaceThatCannotBeExpressed(String field, String message) {
        assertThatThrownBy(() -> SchemaExport.of(withField(field), Target.PORTABLE))
                .isInstanceOf(InexpressibleException.class)
                .hasMessageContaining(message);
    }

    @Test
    void keepsToEachProvidersLimits() {
        Contract wide = contract(IntStream.range(0, 25)
                .mapToObj(i -> "'f" + i + "':{'type':'string'}")
                .collect(Collectors.joining(",", "{'properties':{", "}}")));
        Contract list = contract("{'type':'array','items':{'type':'string'}}");

        assertThat(SchemaExport.of(wide, Target.OPENAI).schema().path("required"))
                .hasSize(25);
        assertThatThrownBy(() -> SchemaExport.of(wide, Target.ANTHROPIC)).hasMessageContainingAll("f24", "24 optional");
        assertThatThrownBy(() -> SchemaExport.of(wide, Target.PORTABLE)).hasMessageContainingAll("f16", "16 nullable");
        assertThatThrownBy(() -> SchemaExport.of(list, Target.OPENAI))
                .hasMessageContaining("the root must be one object");
        assertThatThrownBy(() -> SchemaExport.of(
                        withField("{'items':".repeat(10) + "{'type':'null'}" + "}".repeat(10)), Target.OPENAI))
                .hasMessageContaining("10 levels");
    }

    @Test
    void anOptionalFieldIsNullForTheProviderAndAbsentForTheConsumer() throws IOException {
        Contract contract = contract("{'required':['a'],'properties':{'a':{'type':'integer'},'b':{'enum':['x']}}}");
        Contract exported = asContract(SchemaExport.of(contract, Target.OPENAI));
        JsonNode reply = json("{'a':1,'b':null}");

        assertThat(exported.accepts(reply)).isTrue();
        assertThat(exported.accepts(json("{'a':1}"))).isFalse();
        assertThat(Engine.check(contract, new Answer(reply.toString(), Finish.FINISHED)))
                .isInstanceOfSatisfying(
                        Verdict.Delivered.class,
                        verdict -> assertThat(verdict.payload().json()).isEqualTo("{\"a\":1}"));
    }

    @Test
    void onlyTheDeclinableExportLetsARequiredFieldBeNull() throws IOException {
        Contract contract = withField("{'enum':['low','high']}");

        assertThat(asContract(SchemaExport.declinable(contract, Target.PORTABLE))
                        .accepts(json("{'x':null}")))
                .isTrue();
        assertThat(asContract(SchemaExport.of(contract, Target.PORTABLE)).accepts(json("{'x':null}")))
                .isFalse();
    }

    @Test
    void offersTheFieldsThatOnlyAConditionDeclares() throws IOException {
        Contract contract = contract("""
                {'properties':{'paid':{'type':'boolean'}},'if':{'properties':{'paid':{'const':true}}},
                 'then':{'required':['on'],'properties':{'on':{'type':'string'}}}}""");

        assertThat(asContract(SchemaExport.of(contract, Target.ANTHROPIC)).accepts(json("{'paid':true,'on':'May'}")))
                .isTrue();
    }

    @Test
    void writesRecursionAsDefinitionsForOpenAi() throws IOException {
        Contract exported =
                asContract(SchemaExport.of(withField("{'type':'array','items':{'$ref':'#'}}"), Target.OPENAI));

        assertThat(exported.accepts(json("{'x':[{'x':[{'x':[{'x':[]}]}]}]}"))).isTrue();
        assertThat(exported.accepts(json("{'x':[{'x':[{'x':[{'x':[1]}]}]}]}"))).isFalse();
    }

    @Test
    void bringsInWhatOtherFilesDefine(@TempDir Path folder) throws IOException {
        Path order = Files.createDirectories(folder.resolve("order"));
        Files.writeString(
                order.resolve("v1.schema.json"),
                json("{'required':['x'],'properties':{'x':{'$ref':'money.json'}}}")
                        .toString());
        Files.writeString(order.resolve("money.json"), json("{'enum':['NOK']}").toString());
        Contract contract = Objects.requireNonNull(Contracts.load(folder).find(ID));

        assertThat(SchemaExport.of(contract, Target.PORTABLE)
                        .schema()
                        .at("/properties/x/enum/0")
                        .asText())
                .isEqualTo("NOK");
        assertThat(SchemaText.of(contract)).endsWith("$ref \"money.json\" is {\"enum\":[\"NOK\"]}");
    }
}
