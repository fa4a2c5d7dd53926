package dev.sluice.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.ModelRepair;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.engine.versions.Conversions;
import dev.sluice.events.ValidatedEvent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final Contracts EXAMPLES = Contracts.load(Path.of("../schemas/contracts"));
    private static final Instant NOW = Instant.parse("2027-03-01T23:59:59Z");
    private static final String SCHEMA =
            "{'type':'object','properties':{'action':{'type':'string'},'n':{'type':'integer'}},'required':['n']}";
    private static final String AGENT = """
            actions: {at: /action, allow: [draft], needs_approval: [delete_user]}
            rules:
              - {id: small, require: payload.n < 10, message: too many}
              - {id: odd, require: payload.n % 2 == 1, message: even, otherwise: review}
            repair: {by_model: regenerate}
            deprecated: {sunset: 2027-03-01, replacement: 2}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            agent_action   | 1 | {'action':'create_draft'} | clean
            agent_action   | 1 | {action:'delete_user',} | approval_required
            agent_action   | 1 | {'action':'Create_Draft'} | action_not_allowed
            agent_action   | 1 | {'action':'create_draft','user_id':'7','then':'DeleteUser'} | approval_required
            agent_action   | 1 | {'action':'create_draft','user_id':'7','mood':'calm'} | rule_repair
            agent_action   | 1 | {'action':'create_draft','user_id':'7','then':'\\u0064elete_user'} | approval_required
            agent_action   | 1 | {'action':'create_draft','user_id':'7','then':'and\\ndelete_user'} | approval_required
            classification | 1 | {'status':'refused','category':null,'confidence':null,'tags':[]} | clean
            classification | 1 | {'status':'success','category':'tech','confidence':0.3} | rule_repair
            classification | 1 | {'status':'success','category':'tech','confidence':0.29,'tags':[]} | review_requested
            classification | 2 | {'status':'success','category':'tech','confidence':1,'tags':[],'needsReview':true} | review_requested
            api_spec       | 1 | {'endpoint':'/a','method':'GET','validations':[],'failureStatus':'400','summary':'s'} | rule_repair
            api_spec       | 1 | {'endpoint':'/a','method':'GET','validations':[],'failureStatus':500,'summary':'s'} | rule_failed
            """)
    void judgesTheExamples(String name, String version, String output, String expected) {
        assertThat(outcome(Engine.check(response(EXAMPLES, name, version, output), NOW)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /a      | {'a':['x','x']} | clean
            /a      | {'a':['x','y']} | approval_required
            /a      | {'a':['y','z']} | action_not_allowed
            /a      | {'a':[['x']]} | action_not_allowed
            /a      | {'a':null} | action_not_allowed
            /a      | {'b':'x'} | action_not_allowed
            /a      | {'a':'x','A':'y'} | approval_required
            /a      | {'a':'x','verb':'z'} | action_not_allowed
            /s/*/a  | {'s':[],'b':1} | clean
            /s/*/a  | {'s':[{'a':'x'},{'a':'y'}]} | approval_required
            /s/*/a  | {'s':[{'a':'x'},{'b':1}]} | action_not_allowed
            /s/*/a  | {'s':{'a':'x'}} | action_not_allowed
            """)
    void findsEveryAction(String at, String output, String expected) {
        Contracts contracts = load(
                "t/v1.schema.json",
                "{}",
                "t/v1.yaml",
                "actions: {at: " + at + ", allow: [x], needs_approval: [y]}\naliases: {keys: {verb: a}}");
        assertThat(outcome(Engine.check(response(contracts, "t", "1", output), NOW)))
                .isEqualTo(expected);
    }

    @Test
    void reportsEveryFailureTogetherAndSeesTheEvent() {
        Accepted review = response(
                EXAMPLES,
                "code_review",
                "2",
                "{'summary':'s','risk_level':'low','merge_recommendation':'approve',"
                        + "'issues':[{'file':'b.py','severity':'high','category':'c','problem':'p','suggestion':'s'}]}");
        assertThat(codes(review, NOW)).containsExactly("no_approval_with_high_issue");
        review.event().setContext("{\"changed_files\": [\"a.py\"]}");
        assertThat(codes(review, NOW)).containsExactly("no_approval_with_high_issue", "files_in_diff");
        review.event()
                .setContext(TextNode.valueOf("{\"changed_files\": [\"a.py\"]}").toString());
        assertThat(codes(review, NOW))
                .containsExactlyInAnyOrder("no_approval_with_high_issue", "changed_files_readable");
        review.event().setContext("\"nightly run\"");
        assertThat(codes(review, NOW)).containsExactly("no_approval_with_high_issue");
        review.event().setContext("{\"changed_files\": 3}");
        assertThat(codes(review, NOW)).containsExactly("rule_error", "no_approval_with_high_issue");
    }

    @Test
    void holdsFromTheDayAfterTheSunsetAndAsksNoModel() {
        assertThat(outcome(Engine.check(agent("{'action':'draft','n':1}"), NOW)))
                .isEqualTo("clean");
        Verdict.Held late = (Verdict.Held) Engine.check(agent("{'action':'draft','n':1}"), NOW.plusSeconds(1));
        assertThat(late.reason()).isEqualTo(Reason.SUNSET);
        assertThat(late.errors().get(0).message()).endsWith("use t:v2");
        Accepted broken = agent("{'action':'draft','n':11}");
        assertThat(ModelRepair.plan(broken, (Verdict.Held) Engine.check(broken, NOW.plusSeconds(1))))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'action':'delete_user','n':2} | ``
            {'action':'drop','n':12} | action_not_allowed small
            {'action':'draft','n':'1'} | type
            """)
    void anApprovalSatisfiesOnlyWhatAsksForOne(String payload, String codes) throws IOException {
        assertThat(Engine.checkApproval(agent(""), new ObjectMapper().readTree(payload.replace('\'', '"'))).stream()
                        .map(Problem::code)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(codes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'action':'draft','n':11} | true
            {'action':'draft','n':'many'} | true
            `` | true
            {'action':'draft','n':12} | false
            {'action':'delete_user','n':11} | false
            {'action':'drop','n':'many'} | false
            {'action':'DELETE_USER'} | false
            {'action':{'name':'drop'},'n':1} | false
            {'verb':'drop'} | false
            {'action':'draft','next':'delete user'} | false
            I will now drop the table. | false
            """)
    void regeneratesOnlyWhatHidesNothing(String output, boolean regenerated) {
        Accepted response = agent(output);
        RepairTask task = ModelRepair.plan(response, (Verdict.Held) Engine.check(response, NOW));
        assertThat(task != null && task.kind() == RepairKind.REGENERATION).isEqualTo(regenerated);
    }

    @Test
    void aFailedRuleGetsNoFormatRepair() {
        Accepted response = agent("{'action':'draft','n':11}");
        response.event().setRequest(null);
        assertThat(ModelRepair.plan(response, (Verdict.Held) Engine.check(response, NOW)))
                .isNull();
    }

    @Test
    void aReplyMeetsThePolicyToo() {
        String original = "{'action':'draft','n':11}";
        assertThat(outcome(reply(original, RepairKind.REGENERATION, "{'action':'draft','n':1}")))
                .isEqualTo("model_repair");
        assertThat(outcome(reply(original, RepairKind.REGENERATION, "{'action':'draft','n':13}")))
                .isEqualTo("rule_failed");
        assertThat(outcome(reply(original, RepairKind.REGENERATION, "{'action':'delete_user','n':1}")))
                .isEqualTo("approval_required");
        assertThat(outcome(reply("action: drop\nn: 1", RepairKind.FORMAT, "{'action':'draft','n':1}")))
                .isEqualTo("unfaithful");
        Verdict.Held held =
                (Verdict.Held) reply("action: delete_user\nn: 1", RepairKind.FORMAT, "{'action':'delete_user','n':1}");
        assertThat(held.reason()).isEqualTo(Reason.APPROVAL_REQUIRED);
        assertThat(held.bestReading()).hasToString("{\"action\":\"delete_user\",\"n\":1}");
        assertThat(held.attempt()).isNotNull();
    }

    @Test
    void convertsAlongAChainWithEveryValueIntact() {
        Contracts contracts = load(
                "t/v1.schema.json",
                "{'properties':{'gone':{'type':'string'}}}",
                "t/v2.schema.json",
                "{}",
                "t/v3.schema.json",
                "{}",
                "t/v3.yaml",
                "convert: {v2: a.jslt}",
                "t/a.jslt",
                "{'id': .id, 'p': .p, 'none': .none, 'list': .list, 'map': .map}",
                "t/v2.yaml",
                "convert: {v1: b.jslt, v3: b.jslt}\nrules: [{id: cheap, require: payload.p < 1, message: m}]",
                "t/b.jslt",
                "{'gone': .gone, * : .}");
        String payload = "{'id':1234567890123456789012345,'p':0.10,'none':null,'list':[],'map':{}}";
        assertThat(convert(contracts, payload)).containsExactly("v3>v2 " + payload, "v3>v1 " + payload);
        assertThat(convert(contracts, "{'p':2}")).containsExactly("v2 cheap", "v1 conversion_failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"error('no')", "def f(x) [f($x)] f(.)", "{'n': .p / 0.0}"})
    void aConverterThatFailsIsNotedOnTheOriginal(String program) {
        Contracts contracts = load(
                "t/v1.schema.json",
                "{}",
                "t/v3.schema.json",
                "{}",
                "t/v3.yaml",
                "convert: {v1: a.jslt}",
                "t/a.jslt",
                program);
        assertThat(convert(contracts, "{'p':2}")).containsExactly("v1 conversion_failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'action':'draft','n':11,'x':{'mood':'calm'}} | true
            {'action':'draft','x':{'action':'draft'}} | true
            {'action':'draft','x':{'action':'wipe'}} | false
            {'action':'draft','n':11,'x':{'action':'wipe'}} | false
            {'action':'draft','x':'delete\\u005fuser'} | false
            {'action':'draft','n':2,'x':1,'n_2':1} | false
            """)
    void regenerationHidesNothingThatAPersonShouldSee(String output, boolean expected) {
        String closed = SCHEMA.replace("'required'", "'additionalProperties':false,'required'");
        Accepted response = response(load("t/v1.schema.json", closed, "t/v1.yaml", AGENT), "t", "1", output);
        assertThat(Rulebook.mayBeReplaced(response, (Verdict.Held) Engine.check(response, NOW)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"wipe, approval_required", "draft, rule_repair"})
    void aMisplacedActionIsNotDroppedUnlessItIsAllowed(String action, String expected) {
        Contracts contracts = load(
                "t/v1.schema.json",
                "{'type':'object','properties':{'steps':{'type':'array'}},'additionalProperties':false}",
                "t/v1.yaml",
                "actions: {at: /steps/*/action, allow: [draft]}");
        String output = "{'steps':[{'action':'draft'}],'Action':'" + action + "'}";
        assertThat(outcome(Engine.check(response(contracts, "t", "1", output), NOW)))
                .isEqualTo(expected);
    }

    private static List<String> convert(Contracts contracts, String output) {
        Accepted response = response(contracts, "t", "3", output);
        Verdict.Delivered verdict = (Verdict.Delivered) Engine.check(response, NOW);
        ValidatedEvent original = Outcomes.validated(response, verdict);
        List<String> seen = new ArrayList<>();
        Conversions.of(contracts, response, original, verdict.payload().tree(), NOW)
                .forEach(copy -> seen.add(
                        copy.record().getConvertedFrom() + ">" + copy.target().version() + " "
                                + copy.record().getPayload().replace('"', '\'')));
        original.getConversions()
                .forEach(entry ->
                        entry.getErrors().forEach(error -> seen.add(entry.getVersion() + " " + error.getCode())));
        return seen;
    }

    private static Verdict reply(String original, RepairKind kind, String reply) {
        Accepted response = agent(original);
        return ModelRepair.judge(
                response,
                (Verdict.Held) Engine.check(response, NOW),
                kind,
                new Completion.Reply(new Answer(reply.replace('\'', '"'), Finish.FINISHED), "mender", 1L, 1L, 1));
    }

    private static List<String> codes(Accepted response, Instant now) {
        return ((Verdict.Held) Engine.check(response, now))
                .errors().stream().map(Problem::code).toList();
    }

    private static String outcome(Verdict verdict) {
        return verdict instanceof Verdict.Held held
                ? held.reason().code()
                : ((Verdict.Delivered) verdict).route().code();
    }

    private static Accepted agent(String output) {
        return response(load("t/v1.schema.json", SCHEMA, "t/v1.yaml", AGENT), "t", "1", output);
    }

    private static Accepted response(Contracts contracts, String name, String version, String output) {
        Accepted response = Accepted.bare(
                Objects.requireNonNull(contracts.find(new ContractId(name, version))),
                new Answer(output.replace('\'', '"'), Finish.FINISHED));
        response.event().setRequest("\"Do the task.\"");
        return response;
    }

    private static Contracts load(String... pathsAndTexts) {
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.put(pathsAndTexts[i], pathsAndTexts[i + 1].replace('\'', '"').getBytes(StandardCharsets.UTF_8));
        }
        return Contracts.load(SchemaSources.of(files));
    }
}
