package dev.sluice.engine.contract;

import static dev.sluice.engine.contract.Schemas.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a/v1.schema.json | {'type':} | a/v1.schema.json:1:9: not valid JSON
            a/v1.schema.json | `` | the file is empty
            a/v1.schema.json | {} {} | a/v1.schema.json:1:4: not valid JSON: more follows
            a/v1.schema.json | {'type':'null','type':'null'} | Duplicate field 'type'
            a/v1.schema.json | [] | a/v1.schema.json#: not a valid schema
            a/v1.schema.json | {'properties':{'n':{'type':'int'}}} | #/properties/n/type: not a valid schema
            a/v1.schema.json | {'$schema':'http://json-schema.org/draft-07/schema#','$defs':{'n':{'multipleOf':0}}} | #/$defs/n/multipleOf: not a valid schema
            a/v1.schema.json | {'pattern':'(a'} | #/pattern: the pattern (a cannot be used
            a/v1.schema.json | {'items':{'$ref':'#/$defs/gone'}} | #/items/$ref: cannot follow #/$defs/gone
            a/v1.schema.json | {'anyOf':[{'$ref':'#'}]} | references lead back here
            a/v1.schema.json | {'$dynamicAnchor':'n','anyOf':[{'$dynamicRef':'#n'}]} | at a/v1.schema.json#/anyOf/0 leads back
            a/v1.schema.json | {'items':{'$dynamicAnchor':'n','not':{'$dynamicRef':'#n'}}} | #/items/not leads back
            a/v1.schema.json | {'$schema':'https://json-schema.org/draft/2019-09/schema','$recursiveAnchor':true,'$recursiveRef':'#'} | leads back
            a/v1.schema.json | {'$schema':'http://json-schema.org/draft-04/schema#'} | #/$schema: the dialect
            a/v1.schema.json | {'$ref':'https://schemas.invalid/a.json'} | nothing is fetched
            a/v1.schema.json | {'$ref':'classpath:draft-07/schema'} | nothing is fetched
            a/v1.schema.json | {'$ref':'../../ok/v2.schema.json'} | nothing is fetched
            a/v1.json | {} | a/v1.json: is neither named <name>/<version>.schema.json
            a/v1.schema.yaml | {} | a/v1.schema.yaml: is neither named
            a/b/v1.schema.json | {} | a/b/v1.schema.json: is neither named
            order.json | {'properties':{}} | order.json: is neither named
            ok/2.schema.json | {} | ok/v2.schema.json: is the same version as ok/2.schema.json
            my order/v1.schema.json | {} | part of a topic's name
            """)
    void namesTheFileAndPlaceOfAFault(String path, String content, String expected) throws IOException {
        write("ok/v2.schema.json", "{}");
        write(path, content);

        assertThat(faults()).singleElement().asString().contains(expected);
    }

    @Test
    void reportsEveryFaultAtOnce() throws IOException {
        write("a.b/v1.schema.json", "{'minimum':'0','pattern':'['}");
        write("a_b/v1.schema.json", "{'$ref':'../shared.json'}");
        write("shared.json", "{\n  'type'\n}");

        assertThat(faults())
                .extracting(fault -> fault.substring(0, fault.indexOf(": ")))
                .containsExactly(
                        "a.b/v1.schema.json#/minimum",
                        "a.b/v1.schema.json#/pattern",
                        "a_b/v1.schema.json",
                        "shared.json:3:1");
    }

    @Test
    void judgesADynamicCycleByWhereTheReferenceLeadsFromEachContract() throws IOException {
        write("open.json", "{'$dynamicRef':'#n','$defs':{'n':{'$dynamicAnchor':'n'}}}");
        write("loop.json", "{'$dynamicRef':'#n','$dynamicAnchor':'n'}");
        write("plain/v1.schema.json", "{'$ref':'../open.json'}");
        write("tree/v1.schema.json", "{'$dynamicAnchor':'n','items':{'$ref':'../open.json'}}");
        write("mended/v1.schema.json", "{'$ref':'../loop.json','$defs':{'n':{'$dynamicAnchor':'n'}}}");
        write("closed/v1.schema.json", "{'$dynamicAnchor':'n','$ref':'../open.json'}");

        assertThat(faults())
                .singleElement()
                .asString()
                .startsWith("closed/v1.schema.json#: the dynamic reference at open.json# leads back");
    }

    @Test
    void refusesAMissingOrEmptyDirectory() {
        assertThatThrownBy(() -> Contracts.load(directory.resolve("gone"))).hasMessageContaining("no such directory");
        assertThatThrownBy(() -> Contracts.load(directory)).hasMessageContaining("holds no contract");
    }

    @Test
    void followsReferencesToSharedFilesByPathOrId() throws IOException {
        write("order/v1.schema.json", """
                {'$id':'https://shop.invalid/order','properties':{'total':{'$ref':'money.schema.json#/$defs/cents'},
                 'id':{'$ref':'https://shop.invalid/id'}}}""");
        write("order/money.schema.json", "{'$defs':{'cents':{'type':'integer'}}}");
        write("shared/id.json", "{'$id':'https://shop.invalid/id','type':'string'}");

        Contracts contracts = Contracts.load(directory);

        Contract order = contracts.find(new ContractId("order", "1"));
        assertThat(contracts.all()).containsExactly(order);
        assertThat(order.problems(json("{'total':1.5,'id':7}"))).hasSize(2);
        SchemaNode total = order.root().child("properties", "total");
        assertThat(total).isEqualTo(order.root().child("properties", "total"));
        assertThat(total.referenced().location()).isEqualTo("order/money.schema.json#/$defs/cents");
        assertThat(total.accepts(json("1.5"))).isFalse();
    }

    @Test
    void loadsAMountedConfigMapWithAByteOrderMarkAndEditorFiles() throws IOException {
        write("..2027_01_01/order/v1.schema.json", "\uFEFF{'type':'object'}");
        write("..2027_01_01/order/v1.schema.json~", "{");
        write("..2027_01_01/order/._v1.schema.json", "{");
        write("..2027_01_01/order/v1.yaml", "wrapping: review");
        Files.createSymbolicLink(directory.resolve("..data"), Path.of("..2027_01_01"));
        Files.createSymbolicLink(directory.resolve("order"), Path.of("..data/order"));

        assertThat(Contracts.load(directory).all())
                .extracting(Contract::id)
                .containsExactly(new ContractId("order", "v1"));
    }

    @Test
    void asksForARecommendationFromTheSecondVersionOfCodeReview() {
        Contracts examples = Contracts.load(Path.of("../schemas/contracts"));
        var review = json("{'summary':'Fine.','risk_level':'low','issues':[]}");

        assertThat(examples.find(new ContractId("code_review", "v1")).accepts(review))
                .isTrue();
        assertThat(examples.find(new ContractId("code_review", "v2")).accepts(review))
                .isFalse();
    }

    private void write(String path, String content) throws IOException {
        Files.createDirectories(directory.resolve(path).getParent());
        Files.writeString(directory.resolve(path), content.replace('\'', '"'));
    }

    private List<String> faults() {
        try {
            Contracts.load(directory);
            return List.of();
        } catch (BrokenContractsException e) {
            return e.getMessage().lines().toList();
        }
    }
}
