package dev.sluice.app.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.Sluice;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractCommandTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TASK = """
            {"type": "object", "required": ["action"], "additionalProperties": false,
             "properties": {"action": {"type": "string", "maxLength": 20}}}""";

    private final Path folder;

    ContractCommandTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private record Run(int exit, String out, String err) {
        JsonNode json() throws IOException {
            return JSON.readTree(out);
        }
    }

    private Run run(String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] args = Stream.of(List.of("contract"), List.of(words), List.of("--contracts", folder + "/contracts"))
                .flatMap(List::stream)
                .toArray(String[]::new);
        int exit = Sluice.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Run(exit, out.toString(), err.toString());
    }

    private String save(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    private void saveVersions() throws IOException {
        save("contracts/task/v9.schema.json", TASK);
        save("contracts/task/v9.yaml", """
                rules: [{id: named, require: payload.action != "", message: name the action}]
                actions: {at: /action, allow: [draft], needs_approval: [send]}
                deprecated: {sunset: 2001-01-01, replacement: v10}""");
        save("contracts/task/v10.schema.json", TASK);
        save("contracts/task/v10.yaml", "actions: {at: /action, allow: [draft, send]}");
    }

    @Test
    void listsVersionsInOrder() throws IOException {
        saveVersions();
        assertThat(run("list").out()).containsSubsequence("task:v9", "past its sunset", "task:v10", "2 allowed");
        JsonNode first = run("list", "--json").json().path(0);
        assertThat(first.path("topic").asText()).isEqualTo("sluice.validated.task.v9");
        assertThat(first.at("/actions/needs_approval/0").asText()).isEqualTo("send");
    }

    @Test
    void diffNamesALoosenedPolicy() throws IOException {
        saveVersions();
        Run diff = run("diff", "task:9", folder + "/contracts/task/v10.schema.json");
        assertThat(diff.exit()).isEqualTo(1);
        assertThat(diff.out())
                .contains("the rule named was removed", "/action: the action send was allowed on approval and is now");
        assertThat(run("diff", "task:v10", "task:v9").exit()).isZero();
        assertThat(run("diff", "task:v9", save("copy.json", TASK)).exit()).isZero();
        assertThat(run("diff", "task:v9", "task:v3").exit()).isEqualTo(2);
    }

    @Test
    void lintFailsOnErrorsAlone() throws IOException {
        saveVersions();
        assertThat(run("lint").exit()).isZero();
        assertThat(run("lint").out()).contains("advice");
        save("contracts/task/v10.schema.json", TASK.replace("maxLength", "maxLenght"));
        assertThat(run("lint").exit()).isEqualTo(1);
        assertThat(run("lint").out()).contains("task/v10.schema.json#/properties/action/maxLenght", "write maxLength");
        save("contracts/task/v10.schema.json", "{");
        assertThat(run("lint", "--json").json().at("/0/code").asText()).isEqualTo("does_not_load");
    }

    @Test
    void lintSkipsAdviceAndRefusesAnyOtherCode() throws IOException {
        save("contracts/task/v1.schema.json", "{\"type\": \"array\"}");
        assertThat(run("lint", "--skip", "untyped").out())
                .contains("[unbounded_list]")
                .doesNotContain("[untyped]");
        for (String code : List.of("untypd", "empty_range")) {
            Run refused = run("lint", "--skip", "untyped," + code);
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.err()).contains("no advice has the code " + code, "unbounded_list");
        }
    }

    @Test
    void exportListsWhatItDrops() throws IOException {
        saveVersions();
        Run export = run("export", "task:v9", "--for", "anthropic");
        assertThat(export.json().at("/properties/action").has("maxLength")).isFalse();
        assertThat(export.err()).contains("#/properties/action: maxLength 20");
    }

    @Test
    void initDraftsFromEvidenceAndNamesWhatItCannotUse() throws IOException {
        StringBuilder lines = new StringBuilder("\uFEFF");
        for (int i = 0; i < 12; i++) {
            String output = """
                    See [1]:
                    ```json
                    {"id": %d, "level": "%s", "name": "n%d", "day": "2026-01-31", "score": %s%s}
                    ```""".formatted(
                            i, i % 2 == 0 ? "low" : "high", i, i == 3 ? "null" : "2.0", i == 0 ? ", \"x\": [1]" : "");
            lines.append(JSON.writeValueAsString(Map.of("request_id", "r", "output", output)))
                    .append("\r\n");
        }
        Run init = run("init", save("events.txt", lines + "{\"id\": 1, \"le\n"), save("no.txt", "I do not know."));
        assertThat(init.err()).contains("events.txt:13: not used", "no.txt: not used", "12 of 14");
        assertThat(init.json().path("required").toString()).contains("score").doesNotContain("x");
        assertThat(init.json().path("properties")).isEqualTo(JSON.readTree("""
                {"id": {"type": "integer"}, "level": {"type": "string", "enum": ["high", "low"]},
                 "name": {"type": "string"}, "day": {"type": "string", "format": "date"},
                 "score": {"type": ["number", "null"]}, "x": {"type": "array", "items": {"type": "integer"}}}"""));
    }

    @Test
    void initReadsListsAsOutputsAndNeverOverwrites() throws IOException {
        String samples = save("lists.jsonl", "[{\"a\": 1}]\n[{\"a\": 2}, {\"a\": 3}]\n");
        assertThat(run("init", "--write", "rows:1", samples).exit()).isZero();
        Path written = folder.resolve("contracts/rows/v1.schema.json");
        String draft = Files.readString(written);
        assertThat(JSON.readTree(draft).at("/items/properties/a/type").asText()).isEqualTo("integer");
        assertThat(run("init", "--write", "rows:v1", save("other.txt", "{\"b\": 1}"))
                        .exit())
                .isEqualTo(2);
        assertThat(run("init", "--write", "../rows:v2", samples).exit()).isEqualTo(2);
        assertThat(written).hasContent(draft);
    }
}
