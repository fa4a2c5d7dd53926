package dev.sluice.engine.event;

import static dev.sluice.engine.event.Events.HEAD;
import static dev.sluice.engine.event.Events.accepted;
import static dev.sluice.engine.event.Events.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ReviewEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    @Test
    void aValidatedRecordCarriesTheInputsFieldsAndTheVerdict() {
        var response =
                accepted(HEAD + "'output':'So: 7','model':'m','project':'p','output_tokens':3,'context':{'n':1.50}}");
        var change = new Change(ChangeKind.PROSE_REMOVED, "", TextNode.valueOf("So: "), null);
        var verdict = new Verdict.Delivered(
                Document.of(IntNode.valueOf(7)), Route.CLEAN, List.of(change), new Milestones(true, true, false));

        assertThat(new String(PlainJson.write(Outcomes.validated(response, verdict)), UTF_8))
                .isEqualTo(json(HEAD + """
                        'model':'m','prompt_version':'unknown','project':'p','task_type':'unknown','route':'clean',\
                        'payload':7,'changes':[{'kind':'prose_removed','pointer':'','before':'So: ','after':null}],\
                        'repair':null,'decision':null,'converted_from':null,'conversions':[],'deprecated':null,\
                        'json_parsed':true,'schema_valid':true,'repair_tried':false,'input_tokens':null,\
                        'output_tokens':3,'context':{'n':1.50}}"""));
    }

    @Test
    void aReviewRecordKeepsTheOutputThroughJson() {
        var response = accepted(HEAD + "'output':'\\ud83d\\u0000 [','finish_reason':'length','context':[1]}");
        var verdict = new Verdict.Held(
                Reason.CUT_OFF,
                List.of(new Problem("cut_off", "", "ends early")),
                Document.of(IntNode.valueOf(7)),
                List.of(),
                new Milestones(false, false, true));

        var record = PlainJson.read(PlainJson.write(Outcomes.review(response, verdict)), ReviewEvent.class);

        assertThat(record)
                .returns("\ud83d\0 [", ReviewEvent::getOutput)
                .returns("cut_off", ReviewEvent::getReason)
                .returns("length", ReviewEvent::getFinishReason)
                .returns("7", ReviewEvent::getBestReading)
                .returns("[1]", ReviewEvent::getContext)
                .returns(true, ReviewEvent::getRepairTried);
        assertThat(record.getErrors().get(0).getMessage()).isEqualTo("ends early");
        assertThat(ReviewIds.keyOfReview(record.getReviewId())).isEqualTo(ReviewIds.keyOfRequest("r1"));
    }

    @Test
    void onlyAResendSharesAReviewId() {
        assertThat(id("r", "v1", "a")).isEqualTo(id("r", "1", "a")).matches("[0-9a-f]{24}-[0-9a-f]{16}");
        assertThat(List.of(
                        id("r", "v1", "1a"),
                        id("s", "v1", "1a"),
                        id("r", "v11", "a"),
                        id("r", "v1", "\ud800"),
                        id("r", "v1", "\ud801")))
                .doesNotHaveDuplicates();
    }

    private static String id(String request, String version, String output) {
        return ReviewIds.of(request, new ContractId("note", version), new Answer(output, Finish.UNKNOWN));
    }
}
