package dev.sluice.engine;

import static dev.sluice.engine.Fixtures.check;
import static dev.sluice.engine.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Step;
import dev.sluice.engine.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole verdicts on the example contract. */
class CodeReviewTest {
    private static final Contract CONTRACT =
            Contracts.load(Path.of("../schemas/contracts")).find(new ContractId("code_review", "v1"));

    private static String issue(String line) {
        return """
                {"file":"a.py","line":%s,"severity":"low","category":"style","problem":"p","suggestion":"s"}""".formatted(line);
    }

    private static String review(String summary, String... issues) {
        return "{\"summary\":\"%s\",\"risk_level\":\"low\",\"issues\":[%s]}"
                .formatted(summary, String.join(",", issues));
    }

    static Stream<String> validReviews() {
        return Stream.of(
                review("one issue", issue("3")),
                review("none"),
                review("several", issue("3"), issue("4"), issue("5")),
                review("a null line", issue("null")),
                review("x".repeat(500)),
                review("<b>\\\"größe\\\"</b> 😀\\n\\tC:\\\\dir \\u2028"));
    }

    @ParameterizedTest
    @MethodSource("validReviews")
    void deliversAValidReviewAsItWasWritten(String review) {
        Verdict.Delivered verdict = (Verdict.Delivered) check(CONTRACT, review);

        assertThat(verdict.payload().json()).isEqualTo(review);
        assertThat(verdict.route()).isEqualTo(Route.CLEAN);
        assertThat(verdict.changes()).isEmpty();
        assertThat(verdict.milestones()).isEqualTo(new Milestones(true, true, false));
    }

    @Test
    void listsAFenceAsCleaningAndWritesOneLine() {
        Verdict.Delivered verdict =
                (Verdict.Delivered) check(CONTRACT, "```json\r\n" + review("ok").replace(",", ",\r\n  ") + "\r\n```");

        assertThat(verdict.payload().json()).isEqualTo(review("ok"));
        assertThat(verdict.route()).isEqualTo(Route.CLEAN);
        assertThat(verdict.changes())
                .containsExactly(new Change(ChangeKind.FENCE_REMOVED, "", parse("\"```json\""), null));
    }

    @Test
    void listsEachRepairWithItsPlaceAndValues() {
        Verdict.Delivered verdict =
                (Verdict.Delivered) check(CONTRACT, review("a\nb", issue("\"7\",\"tool\":\"lint\"")));

        assertThat(verdict.payload().json()).isEqualTo(review("a\\nb", issue("7")));
        assertThat(verdict.changes())
                .containsExactly(
                        new Change(
                                ChangeKind.CONTROL_CHARACTER_ESCAPED, "/summary", parse("\"\\n\""), parse("\"\\\\n\"")),
                        new Change(ChangeKind.EXTRA_FIELD_DROPPED, "/issues/0/tool", parse("\"lint\""), null),
                        new Change(ChangeKind.TYPE_CONVERTED, "/issues/0/line", parse("\"7\""), parse("7")));
        assertThat(verdict.milestones()).isEqualTo(new Milestones(false, false, true));
    }

    @Test
    void holdsWithEveryErrorThatIsLeftAfterRepair() {
        String output = review("x".repeat(501), issue("\"top\""), issue("\"2\""))
                .replace("\"risk_level\":\"low\"", "\"risk_level\":\"severe\",\"new_summary\":\"y\"");

        Verdict.Held verdict = (Verdict.Held) check(CONTRACT, output);

        assertThat(verdict.reason()).isEqualTo(Reason.SCHEMA);
        assertThat(verdict.errors())
                .extracting(Problem::pointer)
                .containsExactlyInAnyOrder("/summary", "/risk_level", "/issues/0/line", "/new_summary");
        assertThat(verdict.bestReading().tree().at("/issues/1/line").isInt()).isTrue();
        assertThat(verdict.milestones()).isEqualTo(new Milestones(true, false, true));
    }

    @Test
    void holdsAnEmptyResponse() {
        Verdict.Held verdict = (Verdict.Held) check(CONTRACT, "");

        assertThat(verdict.reason()).isEqualTo(Reason.EMPTY);
        assertThat(verdict.bestReading()).isNull();
    }

    @Test
    void holdsCutOffJsonWithWhatCouldBeRead() {
        Verdict.Held verdict = (Verdict.Held) check(CONTRACT, "{\"summary\": \"ok\",\n\"issues\": [{\"file\": \"a.p");

        assertThat(verdict.reason()).isEqualTo(Reason.CUT_OFF);
        assertThat(verdict.errors())
                .containsExactly(new Problem(
                        "unexpected_end",
                        "/issues/0/file",
                        "the text ends before the document does in /issues/0/file at line 2, column 25"));
        assertThat(verdict.bestReading().json()).isEqualTo("{\"summary\":\"ok\",\"issues\":[{\"file\":\"a.p\"}]}");
    }

    @Test
    void takesChoicesThatAgreeAsOneAndOthersAsATie() {
        Answer agreeing = new Answer(review("a"), Finish.FINISHED, List.of("Sure: " + review("a")));
        Answer differing = new Answer(review("a"), Finish.FINISHED, List.of(review("b")));

        assertThat(Engine.check(CONTRACT, agreeing)).isInstanceOf(Verdict.Delivered.class);
        assertThat(((Verdict.Held) Engine.check(CONTRACT, differing)).reason()).isEqualTo(Reason.AMBIGUOUS);
    }

    @Test
    void explainsEachStage() {
        List<Step> steps =
                Engine.explain(CONTRACT, new Answer("Here: " + review("ok").replace("low", "LOW"), Finish.FINISHED));

        assertThat(steps)
                .extracting(Step::stage, Step::text)
                .containsSubsequence(
                        tuple("clean", "prose_removed: \"Here:\""),
                        tuple("validate", "the candidate fails code_review:v1"),
                        tuple("repair", "enum_case at /risk_level: \"LOW\" → \"low\""),
                        tuple("verdict", "delivered, by the route rule_repair"));
    }
}
