package dev.sluice.app.check;

import static dev.sluice.app.provider.ScriptedProvider.Response.reply;
import static dev.sluice.app.provider.ScriptedProvider.Response.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.provider.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CheckRepairsTest {
    private static final String MENDED = "{\"city\": \"Oslo\", \"kilos\": 12}";

    private final ScriptedProvider model = new ScriptedProvider().answer(request -> reply(MENDED));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        model.close();
    }

    private static String event(Object id, String key, int kilos) {
        return """
                {"request_id": "%s", "schema": {"name": "parcel", "version": 1}, \
                "output": "{\\"city\\": \\"Oslo\\", \\"%s\\": %d}"}
                """.formatted(id, key, kilos);
    }

    private CheckRun check(Stream<String> events, String... flags) throws IOException {
        Path contracts = folder.resolve("contracts");
        Files.writeString(Files.createDirectories(contracts.resolve("parcel")).resolve("v1.schema.json"), """
                {"required": ["city", "kilos"], "additionalProperties": false,
                 "properties": {"city": {"type": "string"}, "kilos": {"type": "integer"}}}""");
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                "repair: {provider: openai, base_url: '%s', model: m, api_key: %s}"
                        .formatted(model.address(), ScriptedProvider.KEY));
        return CheckRun.of(
                contracts,
                Files.writeString(folder.resolve("in.jsonl"), events.collect(Collectors.joining())),
                Stream.concat(Stream.of("--config=" + config), Stream.of(flags)).toArray(String[]::new));
    }

    @Test
    void givesEachRequestIdOneCompletion() throws IOException {
        CheckRun run = check(Stream.of(
                event("a", "weight", 12),
                event("a", "weight", 12),
                event("a", "mass", 12),
                event("a", "kilos", 5),
                event("b", "weight", 13)));

        assertThat(run.column("/route")).containsExactly("model_repair", "model_repair", "", "clean", "");
        assertThat(run.column("/reason")).containsExactly("", "", "attempt_used", "", "unfaithful");
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    void overlapsCallsUpToTheLimitAndKeepsTheOrder() throws IOException {
        model.answer(request -> {
            await().until(() -> model.requests().size() >= 12);
            return reply(MENDED);
        });
        List<String> ids = IntStream.range(0, 6_000).mapToObj(Integer::toString).toList();

        CheckRun run = check(
                ids.stream().map(id -> event(id, id.endsWith("00") ? "weight" : "kilos", 12)),
                "--set=repair.concurrency=12");

        assertThat(run.column("/request_id")).isEqualTo(ids);
        assertThat(run.column("/outcome")).containsOnly("validated");
        assertThat(model.mostAtOnce()).isEqualTo(12);
    }

    @Test
    void stopsCallingWhereTheBudgetEnds() throws IOException {
        CheckRun run = check(
                IntStream.range(0, 100).mapToObj(id -> event(id, "weight", 12)),
                "--set=repair.daily_tokens=5000",
                "--set=repair.max_output_tokens=100");

        int calls = model.requests().size();
        assertThat(calls).isBetween(10, 5000 / 120);
        assertThat(run.column("/route").subList(0, calls)).containsOnly("model_repair");
        assertThat(run.column("/reason").subList(calls, 100)).containsOnly("budget_spent");
    }

    @Test
    void tellsOfAFailedCallAndGoesOn() throws IOException {
        model.answer(request -> status(401, "{\"error\": {\"message\": \"" + ScriptedProvider.KEY + "\"}}"));

        CheckRun run = check(Stream.of(event("a", "weight", 12), event("b", "kilos", 12)));

        assertThat(run.exitCode()).isZero();
        assertThat(run.column("/reason")).containsExactly("provider_error", "");
        assertThat(run.err()).contains("HTTP 401; check repair.api_key");
        assertThat(run.toString()).doesNotContain(ScriptedProvider.KEY);
    }

    @Test
    void explainsTheAttempt() throws IOException {
        CheckRun run = check(Stream.of(event("a", "weight", 12), event("b", "weight", 13)), "--explain");

        assertThat(run.out())
                .containsSubsequence(
                        "format by scripted-1",
                        "100 tokens in and 20 out",
                        MENDED,
                        "faithful to the output",
                        "fidelity",
                        "13",
                        "unfaithful");
    }
}
