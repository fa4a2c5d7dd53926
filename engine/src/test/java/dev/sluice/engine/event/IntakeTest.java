package dev.sluice.engine.event;

import static dev.sluice.engine.event.Events.HEAD;
import static dev.sluice.engine.event.Events.INTAKE;
import static dev.sluice.engine.event.Events.accepted;
import static dev.sluice.engine.event.Events.admit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntakeTest {
    @ParameterizedTest
    @ValueSource(strings = {"'v2'", "'2'", "2"})
    void takesEverySpellingOfAVersion(String version) {
        var response = accepted("{'request_id':'r','output':'1','schema':{'name':'note','version':" + version + "}}");

        assertThat(response.contract().id()).hasToString("note:v2");
    }

    @Test
    void isLenientAboutWhatIsOptional() {
        var response = accepted("\uFEFF" + HEAD
                + "'output':'','model':null,'project':' ','prompt_version':8,'input_tokens':12.0,'x':[1]}");

        assertThat(response.answer()).isEqualTo(new Answer("", Finish.UNKNOWN));
        assertThat(response.dimensions()).isEqualTo(new Dimensions("unknown", "8", "unknown", "unknown"));
        assertThat(response.event().getInputTokens()).isEqualTo(12);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'output':null}                          | the event has neither output nor response
            'output':{'a':1}}                       | output must be a string, but is an object
            'output':'a','output':'b'}              | output is given twice
            'output':'a'} {}                        | more text follows the JSON, at character 74
            'output':'a                             | the JSON ends before it is complete
            'output':secret}                        | not valid JSON near character
            'output':'a','input_tokens':'5'}        | input_tokens must be a whole number
            'output':'a','input_tokens':1.5}        | input_tokens must be a whole number
            'output':'a','input_tokens':1e999999999}| input_tokens must be a whole number
            'response':{'answer':1}}                | response is not a whole body
            'response':'plain words'}               | response is no provider
            'response':{'choices':[{'delta':{}}]}}  | response is not a whole body
            """)
    void saysWhyARecordIsNoEvent(String rest, String message) {
        assertThat(admit(HEAD + rest)).isInstanceOfSatisfying(DeadLetter.class, letter -> {
            assertThat(letter.cause()).isEqualTo(Cause.NOT_AN_EVENT);
            assertThat(letter.message()).startsWith(message).doesNotContain("secret");
            assertThat(letter.requestId()).isEqualTo("r1");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                        | the record is empty
            [1]                                                       | the record must be an object, but is a list
            {'output':'a'}                                            | request_id is missing
            {'request_id':7}                                          | request_id must be a string, but is a number
            {'schema':{'name':'note'}}                                | schema.version is missing
            {'request_id':'','schema':{'name':'note','version':2}}    | request_id is empty
            """)
    void givesNoIdWhereThereIsNone(String record, String message) {
        assertThat(admit(record)).isEqualTo(new DeadLetter(Cause.NOT_AN_EVENT, message, null));
    }

    @Test
    void deadLettersATombstone() {
        assertThat(INTAKE.admit(null)).isEqualTo(new DeadLetter(Cause.NOT_AN_EVENT, "the record has no value", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u00e9", "\u00c0\u00a2", "\u00ed\u00a0\u0080"})
    void refusesBytesThatAreNotUtf8(String bytes) {
        byte[] record = Events.json(HEAD + "'output':'" + bytes + "'}").getBytes(ISO_8859_1);

        assertThat(INTAKE.admit(record))
                .isEqualTo(new DeadLetter(Cause.NOT_AN_EVENT, "not valid UTF-8 at byte 70", "r1"));
    }

    @Test
    void namesTheVersionsOfAnUnknownContract() {
        assertThat(admit("{'request_id':'r','output':'1','schema':{'name':'note','version':3}}"))
                .isEqualTo(new DeadLetter(
                        Cause.UNKNOWN_CONTRACT, "there is no contract note:v3; its versions are v2", "r"));
    }

    @Test
    void takesTwoMegabytesOfEscapedText() {
        assertThat(accepted(HEAD + "'output':'" + "\\u0436".repeat(1 << 20) + "'}")
                        .answer()
                        .text())
                .hasSize(1 << 20);
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThat(admit(HEAD + "'output':'" + "x".repeat(Limits.MAX_EVENT_BYTES) + "'}"))
                .isEqualTo(new DeadLetter(Cause.TOO_LARGE, "the event is over the limit of 8388608 bytes", "r1"));
        assertThat(admit(HEAD + "'output':'','context':" + "[".repeat(100_000)))
                .isEqualTo(new DeadLetter(Cause.NOT_AN_EVENT, "the JSON is nested deeper than 1000 levels", "r1"));
        assertThat(admit(HEAD + "'output':'','model':'" + "m".repeat(1025) + "'}"))
                .isEqualTo(new DeadLetter(Cause.NOT_AN_EVENT, "model is longer than 1024 characters", "r1"));
    }

    @ParameterizedTest
    @CsvSource({
        "stop, FINISHED",
        "end_turn, FINISHED",
        "STOP, FINISHED",
        "length, CUT_OFF",
        "FinishReason.MAX_TOKENS, CUT_OFF",
        "model_context_window_exceeded, CUT_OFF",
        "pause_turn, CUT_OFF",
        "MALFORMED_FUNCTION_CALL, CUT_OFF",
        "content-filter, FILTERED",
        "guardrail_intervened, FILTERED",
        "refusal, REFUSED",
        "novel, UNKNOWN"
    })
    void knowsEachProvidersStopWords(String word, Finish finish) {
        assertThat(accepted(HEAD + "'output':'1','finish_reason':'" + word + "'}")
                        .answer()
                        .finish())
                .isEqualTo(finish);
    }
}
