package dev.sluice.engine.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.RepairPolicy.ByModel;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Dimensions;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.RawEvent;
import dev.sluice.events.RepairEntry;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelRepairTest {
    private static final Contract PARCEL = Contract.of(new ContractId("parcel", "v1"), json("""
            {'type':'object','required':['city','kilos'],'additionalProperties':false,
             'properties':{'city':{'type':'string'},'kilos':{'type':'integer','maximum':30}}}"""));
    private static final String MISNAMED = "{'city':'Oslo','weight':12}";
    private static final String MENDED = "{'city':'Oslo','kilos':12}";

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static Accepted response(
            String output, Finish finish, ByModel byModel, @Nullable String request, ChangeKind... forbidden) {
        RawEvent event = new RawEvent();
        event.setRequestId("r1");
        event.setRequest(request == null ? null : json(request));
        Contract contract = PARCEL.with(new RepairPolicy(Set.of(forbidden), Set.of(), Map.of(), Map.of(), byModel));
        return new Accepted(event, new Dimensions("m", "v1", "p", "t"), contract, new Answer(json(output), finish));
    }

    private static Verdict.Held held(Accepted response) {
        return (Verdict.Held) Engine.check(response.contract(), response.answer());
    }

    private static @Nullable RepairTask plan(Accepted response) {
        return ModelRepair.plan(response, held(response));
    }

    private static String kindPlanned(Accepted response) {
        RepairTask task = plan(response);
        return task == null ? "none" : task.kind().code();
    }

    private static final Accepted RESPONSE = response(MISNAMED, Finish.FINISHED, ByModel.FORMAT, null);

    private static Verdict judge(RepairKind kind, String reply, Finish finish) {
        return ModelRepair.judge(
                RESPONSE,
                held(RESPONSE),
                kind,
                new Completion.Reply(new Answer(json(reply), finish), "mender", 70L, 9L, 250));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'city':'Oslo','weight':12}                            | FINISHED | format | regeneration
        <p><city>Oslo</city><kilos>12</kilos></p>              | FINISHED | format | regeneration
        {'city':'Oslo','kilos':99}                             | FINISHED | none   | regeneration
        {'city':'Oslo, 'kilos':12}                             | FINISHED | format | format
        {'city':'Oslo','kil                                    | CUT_OFF  | none   | regeneration
        ``                                                     | FINISHED | none   | regeneration
        {'city':'___','kilos':1}                               | FINISHED | none   | regeneration
        I cannot help with that.                               | REFUSED  | none   | none
        {'city':'Oslo','weight':12}                            | FILTERED | none   | none
        {'city':'Oslo','kilos':1} or {'city':'Bern','kilos':1} | FINISHED | none   | none
        {'city':'Oslo','kilos':1} No: {'city':'Bern','kil      | UNKNOWN  | none   | none
        {'city':'Oslo','kilos':1,'kilos':2}                    | FINISHED | none   | none
        """)
    void callsOnlyWhereACallCanHelp(String output, Finish finish, String byDefault, String regenerating) {
        assertThat(kindPlanned(response(output, finish, ByModel.FORMAT, "'Weigh it'")))
                .isEqualTo(byDefault);
        assertThat(kindPlanned(response(output, finish, ByModel.REGENERATE, "'Weigh it'")))
                .isEqualTo(regenerating);
        assertThat(kindPlanned(response(output, finish, ByModel.REGENERATE, null)))
                .isEqualTo(byDefault);
        assertThat(kindPlanned(response(output, finish, ByModel.NONE, "'Weigh it'")))
                .isEqualTo("none");
    }

    @Test
    void asksNoModelForWhatTheContractForbidsOrForAVeryLongText() {
        assertThat(plan(response("Here: " + MISNAMED, Finish.FINISHED, ByModel.FORMAT, null, ChangeKind.PROSE_REMOVED)))
                .isNull();
        assertThat(plan(response(
                        "{'city':'Oslo','kilos':'12'}",
                        Finish.FINISHED,
                        ByModel.FORMAT,
                        null,
                        ChangeKind.TYPE_CONVERTED)))
                .isNull();
        assertThat(plan(response(MISNAMED.replace("Oslo", "O".repeat(50_000)), Finish.FINISHED, ByModel.FORMAT, null)))
                .isNull();
    }

    @Test
    void aTextCannotCloseItsOwnQuotation() {
        String closing = requireNonNull(plan(RESPONSE))
                .messages()
                .get(1)
                .text()
                .lines()
                .toList()
                .get(2);
        Accepted copying = response(MISNAMED.replace("Oslo", closing), Finish.FINISHED, ByModel.FORMAT, null);

        List<Message> messages = requireNonNull(plan(copying)).messages();

        assertThat(closing).startsWith("END TEXT ");
        assertThat(messages.get(1).text().lines().toList().get(2))
                .startsWith("END TEXT ")
                .isNotEqualTo(closing);
        assertThat(messages.get(1).text()).contains(copying.answer().text(), "kilos");
        assertThat(messages.get(0).text()).contains("\"maximum\":30").doesNotContain("weight");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'Weigh it' | user:Weigh it
        [{'role':'developer','content':'Be brief'},{'role':'user','content':'Weigh it'}] | system:Be brief/user:Weigh it
        {'model':'m','messages':[{'role':'user','content':[{'type':'text','text':'Weigh'},{'type':'text','text':'it'}]}]} | user:Weigh it
        {'system':[{'type':'text','text':'Be brief'}],'messages':[{'role':'user','content':'Weigh it'}]} | system:Be brief/user:Weigh it
        {'instructions':'Be brief','input':[{'role':'user','content':[{'type':'input_text','text':'Weigh it'}]}]} | system:Be brief/user:Weigh it
        {'systemInstruction':{'parts':[{'text':'Be brief'}]},'contents':[{'parts':[{'text':'Weigh it'}]}]} | system:Be brief/user:Weigh it
        {'system':'Be brief','prompt':'Weigh it'} | system:Be brief/user:Weigh it
        '[{\\'role\\':\\'user\\',\\'content\\':\\'Weigh it\\'}]' | user:Weigh it
        [{'role':'user','content':'Go'},{'role':'assistant','content':null,'tool_calls':[{'id':1}]},{'role':'tool','content':'12'}] | user:Go/assistant:Tool call: {'id':1}/user:Tool result: 12
        """)
    void putsTheRequestAgainWithTheAnswerAndItsErrors(String request, String turns) {
        List<Message> messages = requireNonNull(plan(response(MISNAMED, Finish.FINISHED, ByModel.REGENERATE, request)))
                .messages();

        assertThat(messages.stream()
                        .map(turn -> turn.role().code() + ":" + turn.text().replace("\n\n", " "))
                        .collect(Collectors.joining("/")))
                .startsWith(json(turns + "/assistant:" + MISNAMED + "/user:"))
                .contains("weight is not a field");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'role':'user','content':[{'type':'text','text':'Weigh it'},{'type':'image_url','image_url':{'url':'data:'}}]}]",
                "[{'role':'user','content':'Weigh it','images':['AAAA']}]",
                "{'previous_response_id':'resp_1','input':'Weigh it'}",
                "[{'role':'system','content':'Be brief'}]",
                "{'parcel':7}",
                "[]",
                "''",
                "7"
            })
    void regeneratesNothingFromAPartOfATask(String request) {
        assertThat(kindPlanned(response("", Finish.FINISHED, ByModel.REGENERATE, request)))
                .isEqualTo("none");
    }

    @Test
    void aFaithfulReplyIsDeliveredWithItsCostAndTheOriginalsMilestones() {
        ValidatedEvent record =
                Outcomes.validated(RESPONSE, (Verdict.Delivered) judge(RepairKind.FORMAT, MENDED, Finish.FINISHED));

        assertThat(record.getRoute()).isEqualTo("model_repair");
        assertThat(record.getPayload()).isEqualTo(json(MENDED));
        assertThat(record.getChanges())
                .anySatisfy(change -> assertThat(change.getPointer()).isEqualTo("/kilos"));
        assertThat(List.of(record.getJsonParsed(), record.getSchemaValid(), record.getRepairTried()))
                .containsExactly(true, false, true);
        assertThat(record.getRepair())
                .isEqualTo(new RepairEntry("format", "mender", true, 70L, 9L, 250L, null, List.of()));
    }

    @Test
    void anotherValueIsHeldAfterAFormatRepairAndDeliveredAfterARegeneration() {
        String other = "{'city':'Oslo','kilos':21}";

        ReviewEvent record = Outcomes.review(RESPONSE, (Verdict.Held) judge(RepairKind.FORMAT, other, Finish.FINISHED));
        Verdict regenerated = judge(RepairKind.REGENERATION, other, Finish.FINISHED);

        assertThat(record.getReason()).isEqualTo("unfaithful");
        assertThat(record.getOutput()).isEqualTo(json(MISNAMED));
        assertThat(requireNonNull(record.getRepair()).getReply()).isEqualTo(json(other));
        assertThat(requireNonNull(record.getRepair()).getErrors().toString()).contains("21");
        assertThat(regenerated).isInstanceOf(Verdict.Delivered.class);
        assertThat(requireNonNull(regenerated.attempt()).fidelityChecked()).isFalse();
    }

    @Test
    void aFieldThatTheReplyAddsIsNotQuietlyDropped() {
        Verdict verdict =
                judge(RepairKind.FORMAT, "{'city':'Oslo','kilos':12,'caveat':'may be pounds'}", Finish.FINISHED);

        assertThat(verdict).isInstanceOf(Verdict.Held.class);
        assertThat(requireNonNull(verdict.attempt()).errors().get(0).message()).contains("may be pounds");
    }

    @ParameterizedTest
    @EnumSource(RepairKind.class)
    void theReplyGoesThroughEveryCheckAgain(RepairKind kind) {
        assertThat(requireNonNull(judge(kind, MENDED, Finish.CUT_OFF).attempt())
                        .errors()
                        .get(0)
                        .code())
                .isEqualTo("cut_off");
        assertThat(requireNonNull(judge(kind, "{'city':'Oslo','kilos':null}", Finish.FINISHED)
                                .attempt())
                        .errors()
                        .get(0)
                        .pointer())
                .isEqualTo("/kilos");
        assertThat(judge(kind, MENDED, Finish.CUT_OFF)).isInstanceOf(Verdict.Held.class);
    }

    @ParameterizedTest
    @EnumSource(Failure.class)
    void aFailureGivesItsReasonAndKeepsTheOriginalsErrors(Failure failure) {
        var verdict = (Verdict.Held)
                ModelRepair.judge(RESPONSE, held(RESPONSE), RepairKind.FORMAT, new Completion.Failed(failure));

        assertThat(verdict.reason()).isEqualTo(failure.reason());
        assertThat(verdict.errors()).isEqualTo(held(RESPONSE).errors());
        assertThat(ModelRepair.plan(RESPONSE, verdict)).isNull();
    }
}
