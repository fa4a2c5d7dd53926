package dev.sluice.app.check;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.Sluice;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    private Path contracts;

    @BeforeEach
    void writeContract() throws IOException {
        contracts = folder.resolve("contracts");
        Files.createDirectories(contracts.resolve("count"));
        Files.writeString(contracts.resolve("count/v1.schema.json"), """
                {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer", "minimum": 0}}}""");
    }

    private static String event(String id, int n) {
        return """
                {"request_id": "%s", "schema": {"name": "count", "version": 1}, "output": "{\\"n\\": %d}"}
                """.formatted(id, n);
    }

    private CheckRun check(String input, String... flags) throws IOException {
        return check(Files.writeString(folder.resolve("in.jsonl"), input), flags);
    }

    private CheckRun check(Path file, String... flags) {
        return CheckRun.of(contracts, file, flags);
    }

    @Test
    void reportsABadLineAndGoesOn() throws IOException {
        CheckRun run = check(event("a", 1) + "\n{\"request_id\": \"b\", \"out\n" + event("c", -1));

        assertThat(run.exitCode()).isZero();
        assertThat(run.column("/outcome")).containsExactly("validated", "dead_letter", "review");
        assertThat(run.column("/request_id")).containsExactly("a", "b", "c");
        assertThat(run.column("/line")).containsExactly("", "3", "");
        assertThat(run.err())
                .contains("in.jsonl, line 3: the JSON ends before it is complete")
                .contains("3 checked: 1 validated (0 repaired), 1 for review, 1 dead-lettered");
    }

    @Test
    void keepsTheOrderOfManyRecords() throws IOException {
        List<String> ids =
                IntStream.range(0, 10_000).mapToObj(Integer::toString).toList();

        CheckRun run = check(String.join(
                "", ids.stream().map(id -> event(id, id.hashCode() % 3 - 1)).toList()));

        assertThat(run.out().lines()).hasSameSizeAs(ids);
        assertThat(run.column("/request_id")).isEqualTo(ids);
    }

    @Test
    void readsBatchFilesAndBareBodies() throws IOException {
        String lines = """
                {'id':'x','custom_id':'a','error':null,'response':{'status_code':200,'request_id':'y','body':CHAT}}
                {'id':'x','custom_id':'b','response':null,'error':{'code':'batch_expired'}}
                {'id':'x','custom_id':'c','response':{'status_code':429,'body':{}}}
                {'custom_id':'d','result':{'type':'succeeded','message':{'content':[{'type':'tool_use','input':{'n':2}}]}}}
                {'custom_id':'e','result':{'type':'errored','error':{'type':'error','error':{'type':'overloaded_error'}}}}
                {'custom_id':'f','result':{'type':'canceled'}}
                {'key':'g','response':{'candidates':[{'content':{'parts':[{'functionCall':{'args':{'n':3}}}]}}]}}
                {'request_id':'h','output':'{\\'n\\':4}'}
                {'request_id':'i','output':'{}','schema':{'name':'other','version':1}}
                CHAT
                {'done':true,'response':'{\\'n\\':5}'}
                """.replace("CHAT", "{'id':'j','choices':[{'message':{'content':'{\\'n\\':1}'}}]}");

        CheckRun run = check(lines.replace('\'', '"'), "--contract", "count:1");

        assertThat(run.column("/request_id"))
                .containsExactly("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", folder.resolve("in.jsonl") + ":11");
        assertThat(run.column("/payload/n")).containsExactly("1", "", "", "2", "", "", "3", "4", "", "1", "5");
        assertThat(run.err()).contains(": batch_expired", ": 429", ": overloaded_error", ": canceled", "other:v1");
    }

    @Test
    void suggestsAContractWhenNothingIsAnEvent() throws IOException {
        assertThat(check("{\"custom_id\": \"a\"}").err()).contains("add --contract");
        assertThat(check(event("a", 1) + "{}").err()).doesNotContain("add --contract");
    }

    @Test
    void takesAFileAsOneOutput() throws IOException {
        CheckRun run = check("\uFEFF{\r\n  \"n\": 1, \"é\": \"😀\"\r\n}\r\n", "--raw", "--contract", "count:v1");

        assertThat(run.column("/payload/é")).containsExactly("😀");
    }

    @ParameterizedTest
    @CsvSource({
        "--min-valid-rate=0.5, 0, 2 checked",
        "--min-valid-rate=0.51, 1, '--min-valid-rate 0.51 is missed, with 1 of 2 responses'",
        "--min-parse-rate=1, 0, 2 checked",
        "--min-parse-rate=97, 2, takes a rate from 0 to 1",
        "--raw, 2, --raw needs --contract",
        "--contract=count, 2, is named NAME:VERSION",
        "--contract=count:9, 2, there is no contract count:v9",
        "absent.jsonl, 2, 'absent.jsonl: no such file'",
        "--explian, 2, Possible solutions: --explain"
    })
    void exitsAsTheManualSays(String flag, int exitCode, String message) throws IOException {
        CheckRun run = check(event("a", 1) + event("b", -1), flag);

        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message).doesNotContain("Exception");
    }

    @Test
    void explainsWithoutLettingTextSteerTheTerminal() throws IOException {
        CheckRun run = check(event("a\\u001b[2J", 1) + event("b", -1) + "oops\n", "--explain");

        assertThat(run.out())
                .contains("a\\u001b[2J (count:v1)", "by the route clean", "for the reason schema", "payload ")
                .contains("\n  clean ", "\n  validate ")
                .contains("in.jsonl:3", "dead letter: not_an_event")
                .doesNotContain("\033");
    }

    @Test
    void anEmptyFileMeetsNoThreshold() throws IOException {
        assertThat(check("").exitCode()).isZero();
        assertThat(check("", "--min-parse-rate=0.1").exitCode()).isOne();
    }

    @Test
    void namesAWrongEncoding() throws IOException {
        CheckRun run = check(Files.writeString(folder.resolve("wide.jsonl"), event("a", 1), UTF_16));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("is in UTF-16; save it as UTF-8");
    }

    @Test
    void answersEachLineOfAPipeBeforeTheNextArrives() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        classPath,
                        Sluice.class.getName(),
                        "check",
                        "--contracts",
                        contracts.toString(),
                        "-")
                .start();
        try (BufferedReader results = process.inputReader(UTF_8)) {
            try (Writer events = process.outputWriter(UTF_8)) {
                for (String id : List.of("first", "второй")) {
                    events.write(event(id, 1));
                    events.flush();
                    assertThat(results.readLine()).contains(id);
                }
            }
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroy();
        }
    }
}
