package dev.sluice.app.provider;

import static dev.sluice.app.provider.ScriptedProvider.KEY;
import static dev.sluice.app.provider.ScriptedProvider.Response.hangUp;
import static dev.sluice.app.provider.ScriptedProvider.Response.reply;
import static dev.sluice.app.provider.ScriptedProvider.Response.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.RepairKind;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ProviderTest {
    private static final RepairTask TASK = task("""
            {"required": ["n"], "properties": {"n": {"type": "integer", "minimum": 0}}}""");

    private final ScriptedProvider server = new ScriptedProvider().answer(request -> reply("{}"));
    private final Map<String, String> environment = server.environment();

    private static RepairTask task(String schema) {
        return new RepairTask(
                RepairKind.FORMAT,
                List.of(new Message(Message.Role.SYSTEM, "Mend it"), new Message(Message.Role.USER, "n: 七")),
                Contract.of(new ContractId("count", "v1"), schema));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Provider provider() {
        return Provider.from(Settings.load(null, environment, Map.of())).orElseThrow();
    }

    private Completion complete() {
        try (Provider provider = provider()) {
            return provider.complete(TASK).join();
        }
    }

    private JsonNode sent(int index) {
        return server.requests().get(index).body();
    }

    @Test
    void speaksOpenAisChatApi() {
        server.queue(reply("{\"n\": 7", "length"));

        var reply = (Completion.Reply) complete();

        assertThat(reply.answer()).isEqualTo(new Answer("{\"n\": 7", Finish.CUT_OFF));
        assertThat(reply.tokensSpent(9_999)).isEqualTo(120);
        assertThat(server.requests().get(0).headers().getFirst("Authorization")).isEqualTo("Bearer " + KEY);
        assertThat(sent(0).fieldNames())
                .toIterable()
                .containsExactly("model", "max_completion_tokens", "messages", "response_format");
        assertThat(sent(0).at("/messages/1/content").asText()).isEqualTo("n: 七");
        assertThat(sent(0).at("/response_format/json_schema/schema/properties/n/anyOf"))
                .hasToString("[{\"type\":\"integer\",\"minimum\":0},{\"type\":\"null\"}]");
        assertThat(provider().worstCaseTokens(TASK))
                .isGreaterThan(16_384 + sent(0).toString().length());
    }

    @Test
    void neverSendsOnAConnectionThatTheServerMayBeClosing() throws Exception {
        String body = "{\"choices\": [{\"message\": {\"content\": \"{}\"}, \"finish_reason\": \"stop\"}]}";
        byte[] response = ("HTTP/1.0 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8);
        environment.put("SLUICE_REPAIR_TIMEOUT", "10s");
        try (ServerSocket oneAnswerEach = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            oneAnswerEach.setSoTimeout(10_000);
            environment.put("SLUICE_REPAIR_BASE_URL", "http://127.0.0.1:" + oneAnswerEach.getLocalPort() + "/v1");
            try (Provider provider = provider()) {
                var first = provider.complete(TASK);
                try (Socket lingering = oneAnswerEach.accept()) {
                    lingering.getOutputStream().write(response);
                    assertThat(first.join()).isInstanceOf(Completion.Reply.class);

                    var second = provider.complete(TASK);
                    try (Socket fresh = oneAnswerEach.accept()) {
                        fresh.getOutputStream().write(response);
                        assertThat(second.join()).isInstanceOf(Completion.Reply.class);
                    }
                }
            }
        }
    }

    @Test
    void speaksAnthropicsMessagesApi() {
        environment.put("SLUICE_REPAIR_PROVIDER", "Anthropic");
        server.queue(reply("{}", "end_turn"));

        assertThat(((Completion.Reply) complete()).answer()).isEqualTo(new Answer("{}", Finish.FINISHED));
        assertThat(server.requests().get(0).headers().getFirst("x-api-key")).isEqualTo(KEY);
        assertThat(server.requests().get(0).headers().getFirst("anthropic-version"))
                .isEqualTo("2023-06-01");
        assertThat(sent(0).fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("model", "max_tokens", "system", "messages", "output_config");
        assertThat(sent(0).at("/output_config/format/schema").findValues("minimum"))
                .isEmpty();
    }

    @Test
    void goesUnconstrainedWhereTheSchemaCannotBeExpressed() {
        assertThat(provider().complete(task("{\"type\": \"object\"}")).join()).isInstanceOf(Completion.Reply.class);
        assertThat(sent(0).has("response_format")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "openai, '', /v1/chat/completions",
        "openai, /v1/, /v1/chat/completions",
        "openai, /v1beta/openai, /v1beta/openai/chat/completions",
        "openai, /d/chat/completions?api-version=1, /d/chat/completions?api-version=1",
        "anthropic, /, /v1/messages",
        "anthropic, /v1, /v1/messages",
        "anthropic, /gateway, /gateway/v1/messages",
        "anthropic, /v1/messages, /v1/messages"
    })
    void takesABaseUrlAsPeopleTypeIt(String api, String typed, String path) {
        environment.put("SLUICE_REPAIR_PROVIDER", api);
        environment.put("SLUICE_REPAIR_BASE_URL", server.address().replace("http://", " ") + typed);

        assertThat(complete()).isInstanceOf(Completion.Reply.class);
        assertThat(server.requests().get(0).path()).isEqualTo(path);
    }

    @ParameterizedTest
    @CsvSource({
        "429, rate_limit_exceeded, 4, PROVIDER_DOWN, false",
        "503, unavailable, 4, PROVIDER_DOWN, false",
        "529, overloaded_error, 4, PROVIDER_DOWN, false",
        "429, insufficient_quota, 1, PROVIDER_ERROR, false",
        "400, invalid_prompt, 1, PROVIDER_ERROR, false",
        "401, invalid_api_key, 1, PROVIDER_ERROR, false",
        "307, moved, 1, PROVIDER_ERROR, false",
        "200, upstream_failed, 1, PROVIDER_ERROR, true",
        "500, server_error, 1, PROVIDER_ERROR, true",
        "502, bad_gateway, 1, PROVIDER_DOWN, true",
        "504, gateway_timeout, 1, PROVIDER_ERROR, true"
    })
    void retriesOnlyWhatSurelyGaveNoCompletion(
            int status, String code, int requests, Failure failure, boolean mayHaveCost) {
        server.answer(
                request -> status(status, "{\"error\": {\"code\": \"%s\", \"message\": \"%s\"}}".formatted(code, KEY))
                        .withHeader("Retry-After", "0.01")
                        .withHeader("Location", server.address() + "/elsewhere"));

        var failed = (Completion.Failed) complete();

        assertThat(server.requests()).hasSize(requests);
        assertThat(failed.failure()).isEqualTo(failure);
        assertThat(failed.mayHaveCost()).isEqualTo(mayHaveCost);
        assertThat(failed.message()).contains(code).doesNotContain(KEY);
    }

    @Test
    void waitsAsLongAsItIsAskedTo() {
        server.queue(status(429, "").withHeader("retry-after-ms", "700").withHeader("Retry-After", "3600"));

        assertThat(((Completion.Reply) complete()).milliseconds()).isGreaterThanOrEqualTo(700);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Retry-After | 3600",
                "Retry-After | Fri, 01 Jan 2100 00:00:00 GMT",
                "Retry-After | 99999999999999999999999",
                "x-should-retry | false"
            })
    void givesUpWhereItMayNotRetryInTime(String header, String value) {
        server.queue(status(503, "").withHeader(header, value));

        assertThat(((Completion.Failed) complete()).failure()).isEqualTo(Failure.PROVIDER_DOWN);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void neverRepeatsACallThatTimedOutOrBroke() {
        server.queue(hangUp(), reply("x".repeat(3_000_000)), reply("{}").after(Duration.ofMinutes(5)));

        assertThat(((Completion.Failed) complete()).message()).contains("broke");
        assertThat(((Completion.Failed) complete()).message()).contains("over the limit");
        environment.put("SLUICE_REPAIR_TIMEOUT", "2s");
        var late = (Completion.Failed) complete();

        assertThat(late.failure()).isEqualTo(Failure.PROVIDER_TIMEOUT);
        assertThat(late.tokensSpent(500)).isEqualTo(500);
        assertThat(server.requests()).hasSize(3);
    }

    @Test
    void aRefusedConnectionCostsNothing() {
        server.close();

        var failed = (Completion.Failed) complete();

        assertThat(failed.failure()).isEqualTo(Failure.PROVIDER_DOWN);
        assertThat(failed.tokensSpent(500)).isZero();
    }

    @Test
    void learnsWhatAnEndpointRejects() {
        server.answer(request -> {
            JsonNode body = request.body();
            if (body.has("max_completion_tokens")) {
                return status(400, "Unrecognized request argument supplied: max_completion_tokens");
            } else if (body.has("response_format")) {
                return status(422, "response_format of type json_schema is unavailable");
            }
            return body.path("max_tokens").asInt() > 8192 ? status(400, "max_tokens is too large") : reply("{}");
        });
        try (Provider provider = provider()) {
            assertThat(provider.complete(TASK).join()).isInstanceOf(Completion.Reply.class);
            assertThat(provider.complete(TASK).join()).isInstanceOf(Completion.Reply.class);
        }

        assertThat(sent(4).fieldNames()).toIterable().containsExactly("model", "max_tokens", "messages");
    }

    @Test
    void passesOnNoEchoOfTheKey() {
        server.queue(
                reply("{\"n\": \"" + KEY + "\"}"),
                status(401, "{\"error\": {\"code\": \"" + KEY + "\"}}"),
                status(200, "{\"model\": \"" + KEY + "\", \"choices\": []}"));

        assertThat(List.of(complete(), complete(), complete()).toString())
                .contains("withheld", "401")
                .doesNotContain(KEY);
    }

    @Test
    void knowsTheKeyWhenItIsSpelledWithEscapes() {
        server.queue(reply("{\"n\": \"\\u0073" + KEY.substring(1) + "\"}"));

        assertThat(complete().toString()).contains("withheld");
    }

    @Test
    void needsAModelAndIsOffWithNoProvider() {
        environment.remove("SLUICE_REPAIR_MODEL");
        assertThatThrownBy(this::provider).hasMessageContaining("SLUICE_REPAIR_MODEL");

        environment.remove("SLUICE_REPAIR_PROVIDER");
        assertThat(Provider.from(Settings.load(null, environment, Map.of()))).isEmpty();
    }
}
