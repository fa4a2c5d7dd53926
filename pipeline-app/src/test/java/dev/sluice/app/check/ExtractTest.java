package dev.sluice.app.check;

import static dev.sluice.app.provider.ScriptedProvider.Response.reply;
import static dev.sluice.app.provider.ScriptedProvider.Response.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.provider.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtractTest {
    private static final String CONTRACTS = "--contracts=../schemas/contracts";

    private final ScriptedProvider model = new ScriptedProvider();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        model.close();
    }

    private static String spec(int status) {
        return "{\"endpoint\": \"/a\", \"method\": \"GET\", \"validations\": [], \"failureStatus\": %d, \"summary\": \"s\"}"
                .formatted(status);
    }

    private CheckRun extract(String contract, String... inputs) throws IOException {
        List<String> args = new ArrayList<>(List.of(
                "extract",
                CONTRACTS,
                contract,
                "--var=language=Welsh",
                "--set=repair.provider=openai",
                "--set=repair.model=m",
                "--set=repair.base_url=" + model.address()));
        for (String input : inputs) {
            args.add(Files.writeString(folder.resolve(args.size() + ".txt"), input)
                    .toString());
        }
        return CheckRun.of(args);
    }

    private long calls(String input) {
        return model.requests().stream()
                .filter(request -> request.mentions(input))
                .count();
    }

    @Test
    void asksOnceMoreAtMostAndGoesOnPastFailures() throws IOException {
        model.answer(request -> request.mentions("task-broken")
                ? status(500, "{}")
                : reply(spec(
                        request.mentions("task-easy")
                                        || (request.mentions("task-hard") && request.mentions("could not be used"))
                                ? 400
                                : 200)));

        CheckRun run = extract("api_spec:v1", "task-easy", "task-hard", "task-hopeless", "task-broken", " ");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.column("/outcome")).containsExactly("validated", "validated", "review", "review", "dead_letter");
        assertThat(run.column("/route")).startsWith("clean", "model_repair");
        assertThat(run.column("/reason")).containsSequence("rule_failed", "provider_error");
        assertThat(run.column("/prompt_version")).startsWith("p1");
        assertThat(List.of(calls("task-easy"), calls("task-hard"), calls("task-hopeless"), calls("task-broken")))
                .containsExactly(1L, 2L, 2L, 1L);
        assertThat(model.requests()).allSatisfy(request -> {
            assertThat(request.body().at("/response_format/json_schema/strict").asBoolean())
                    .isTrue();
            assertThat(request.body().at("/messages/0/content").asText()).contains("use 400", "Write summary in Welsh");
        });
    }

    @Test
    void asksOnlyOnceWhereTheContractAllowsNoRegeneration() throws IOException {
        model.answer(request -> reply("{\"summary\": \"s\", \"danger\": \"low\", \"issues\": []}"));

        assertThat(extract("code_review:v1", "a diff").column("/reason")).containsExactly("schema");
        assertThat(model.requests()).hasSize(1);
    }

    @Test
    void printsThePromptOrWhatIsWrongWithItsVariables() {
        CheckRun good =
                CheckRun.of(List.of("contract", "prompt", CONTRACTS, "api_spec:v1", "--var", "default_status=422"));
        CheckRun bad = CheckRun.of(List.of("contract", "prompt", CONTRACTS, "api_spec:v1", "--var", "status=422"));

        assertThat(good.out()).contains("use 422", "must start with /", "Write summary in English");
        assertThat(good.err()).contains("prompt_version: p1");
        assertThat(bad.exitCode()).isEqualTo(2);
        assertThat(bad.err()).contains("no variable status");
    }
}
