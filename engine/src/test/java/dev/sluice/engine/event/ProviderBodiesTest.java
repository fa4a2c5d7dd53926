package dev.sluice.engine.event;

import static dev.sluice.engine.event.Events.HEAD;
import static dev.sluice.engine.event.Events.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderBodiesTest {
    private static Admission.Accepted response(String body) {
        return Events.accepted(HEAD + "'response':" + body + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            {'model':'m','choices':[{'finish_reason':'stop','message':{'content':'[1]','reasoning':'[2]','refusal':null}}],
             'usage':{'prompt_tokens':10,'completion_tokens':5}}""", """
            {'model':'m','status':'completed','error':null,'usage':{'input_tokens':10,'output_tokens':5},'output':[
             {'type':'reasoning','content':[{'type':'reasoning_text','text':'[2]'}]},
             {'type':'message','phase':'commentary','content':[{'type':'output_text','text':'[3]'}]},
             {'type':'message','content':[{'type':'output_text','text':'[1]'}]}]}""", """
            {'model':'m','stop_reason':'end_turn','usage':{'input_tokens':3,'cache_read_input_tokens':7,'output_tokens':5},
             'content':[{'type':'thinking','thinking':'[2]'},{'type':'text','text':'['},{'type':'text','text':'1]'}]}""", """
            {'modelVersion':'m','usageMetadata':{'promptTokenCount':10,'candidatesTokenCount':2,'thoughtsTokenCount':3},
             'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':'[2]','thought':true},{'text':'[1]'}]}}]}""", """
            {'model_version':'m','usage_metadata':{'prompt_token_count':10,'candidates_token_count':5},
             'candidates':[{'finish_reason':'STOP','content':{'parts':[{'text':'[1]','function_call':null}]}}]}""", """
            {'model':'m','stopReason':'end_turn','usage':{'inputTokens':6,'cacheReadInputTokens':4,'outputTokens':5},
             'output':{'message':{'content':[{'reasoningContent':{'reasoningText':{'text':'[2]'}}},{'text':'[1]'}]}}}""", """
            {'model':'m','done':true,'done_reason':'stop','prompt_eval_count':10,'eval_count':5,
             'message':{'content':'[1]','thinking':'[2]'}}""", """
            {'model':'m','done':true,'done_reason':'stop','prompt_eval_count':10,'eval_count':5,'response':'[1]'}"""})
    void readsTextModelAndTokensButNoReasoning(String body) {
        var response = response(body);

        assertThat(response.answer()).isEqualTo(new Answer("[1]", Finish.FINISHED));
        assertThat(response.dimensions().model()).isEqualTo("m");
        assertThat(response.event().getInputTokens()).isEqualTo(10);
        assertThat(response.event().getOutputTokens()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'choices':[{'message':{'tool_calls':[{'function':{'arguments':QUOTED}}]}}]}",
                "{'output':[{'type':'function_call','arguments':QUOTED}]}",
                "{'content':[{'type':'text','text':'Calling it now.'},{'type':'tool_use','input':BARE}]}",
                "{'candidates':[{'content':{'parts':[{'functionCall':{'args':BARE}}]}}]}",
                "{'output':{'message':{'content':[{'toolUse':{'input':BARE}}]}}}",
                "{'done':true,'message':{'content':'','tool_calls':[{'function':{'arguments':BARE}}]}}"
            })
    void keepsToolArgumentsAsWritten(String body) {
        String arguments = "{'a':0.10,'a':12345678901234567890123,'b':null}";
        String quoted = "'" + arguments.replace("'", "\\'") + "'";

        assertThat(response(body.replace("BARE", arguments).replace("QUOTED", quoted))
                        .answer())
                .isEqualTo(new Answer(json(arguments), Finish.UNKNOWN));
    }

    static Stream<Arguments> endings() {
        return Stream.of(
                argumentSet(
                        "refusal",
                        "{'choices':[{'finish_reason':'stop','message':{'refusal':'No.'}}]}",
                        new Answer("No.", Finish.REFUSED)),
                argumentSet(
                        "refusal part",
                        "{'status':'completed','output':[{'type':'message','content':[{'type':'refusal','refusal':'No.'}]}]}",
                        new Answer("No.", Finish.REFUSED)),
                argumentSet(
                        "filtered",
                        "{'status':'incomplete','incomplete_details':{'reason':'content_filter'},'output':[]}",
                        new Answer("", Finish.FILTERED)),
                argumentSet(
                        "incomplete for a new reason",
                        "{'status':'incomplete','incomplete_details':{'reason':'novel'},'output':[]}",
                        new Answer("", Finish.CUT_OFF)),
                argumentSet(
                        "blocked prompt",
                        "{'promptFeedback':{'blockReason':'SAFETY'}}",
                        new Answer("", Finish.REFUSED)),
                argumentSet("fragment", "{'done':false,'response':'12'}", new Answer("12", Finish.CUT_OFF)),
                argumentSet(
                        "body as a string",
                        "'{\\'done\\':true,\\'response\\':\\'12\\'}'",
                        new Answer("12", Finish.UNKNOWN)),
                argumentSet(
                        "two choices",
                        "{'choices':[{'finish_reason':'stop','message':{'content':'1'}},{'finish_reason':'length','message':{'content':'2'}}]}",
                        new Answer("1", Finish.CUT_OFF, List.of("2"))),
                argumentSet(
                        "two calls",
                        "{'content':[{'type':'tool_use','input':[1]},{'type':'tool_use','input':[2]}]}",
                        new Answer("[1]", Finish.UNKNOWN, List.of("[2]"))),
                argumentSet(
                        "an object beside a call",
                        "{'content':[{'type':'text','text':'{a: 2}'},{'type':'tool_use','input':[1]}]}",
                        new Answer("[1]", Finish.UNKNOWN, List.of("{a: 2}"))));
    }

    @ParameterizedTest
    @MethodSource("endings")
    void tellsTheEngineOfAbnormalEndsAndRivals(String body, Answer answer) {
        assertThat(response(body).answer()).isEqualTo(answer);
    }

    @Test
    void theProducersFieldsStandButCannotHideACutOff() {
        var response = Events.accepted(HEAD + """
                'model':'mine','finish_reason':'stop','output':'7',
                'response':{'model':'theirs','stop_reason':'max_tokens','content':[]}}""");

        assertThat(response.dimensions().model()).isEqualTo("mine");
        assertThat(response.answer()).isEqualTo(new Answer("7", Finish.CUT_OFF));
    }

    @Test
    void deadLettersAnErrorBodyWithoutQuotingIt() {
        assertThat(Events.admit(HEAD + "'response':{'error':{'message':'bad key k-1','code':'invalid_api_key'}}}"))
                .isEqualTo(new Admission.DeadLetter(
                        Cause.PROVIDER_ERROR, "the provider reports a failed call: invalid_api_key", "r1"));
    }
}
