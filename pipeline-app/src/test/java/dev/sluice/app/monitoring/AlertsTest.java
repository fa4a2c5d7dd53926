package dev.sluice.app.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.provider.ScriptedProvider.Response;
import dev.sluice.app.settings.Settings;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.PlainJson;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AlertsTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final ScriptedProvider hook = new ScriptedProvider();
    private final Webhook webhook = new Webhook(
            URI.create(hook.address() + "/s3cr3t"),
            new Webhook.Timing(Duration.ofSeconds(30), Duration.ofMillis(1)),
            registry);

    @AfterEach
    void stop() {
        hook.close();
    }

    @Test
    void postsTheAlertWithATextInWhichNamesAreInert() throws Exception {
        hook.answer(request -> Response.status(200, "ok"));
        String name = "a` <!channel> @all\n[x](y)";
        webhook.post(alert("regression", name), NOW);
        JsonNode body = hook.requests().get(0).body();
        assertThat(body.get("text").asText()).isEqualTo("Quality regression: `a' ‹!channel› ＠all [x](y) is worse`");
        assertThat(body.get("model").asText()).isEqualTo(name);
    }

    @Test
    void triesAgainThroughAnOutage() throws Exception {
        hook.answer(request -> switch (hook.requests().size()) {
            case 1 -> Response.status(503, "later");
            case 2 -> Response.hangUp();
            case 3 -> Response.status(429, "later");
            default -> Response.status(200, "ok");
        });
        webhook.post(alert("recovered", "m"), NOW);
        assertThat(hook.requests()).hasSize(4);
        assertThat(posted("delivered")).isEqualTo(1);
    }

    @Test
    void givesUpInTheEndAndKeepsTheAddressOutOfTheLog() throws Exception {
        hook.answer(request -> Response.status(500, request.path()));
        PrintStream stderr = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            webhook.post(alert("regression", "m"), NOW);
        } finally {
            System.setErr(stderr);
        }
        assertThat(hook.requests()).hasSize(6);
        assertThat(posted("failed")).isEqualTo(1);
        assertThat(log.toString(StandardCharsets.UTF_8)).contains("HTTP 500").doesNotContain("s3cr3t");
    }

    @Test
    void followsNoRedirectAndPostsNoOldAlert() throws Exception {
        hook.answer(request -> Response.status(307, "moved").withHeader("Location", hook.address() + "/elsewhere"));
        webhook.post(alert("regression", "m"), NOW);
        webhook.post(alert("regression", "m"), NOW.plus(Duration.ofHours(2)));
        assertThat(hook.requests()).hasSize(1);
        assertThat(posted("failed")).isEqualTo(1);
    }

    @Test
    void aRegressionIsOpenUntilItsRecoveryOrTheTopicForgetsIt() {
        OpenRegressions regressions = new OpenRegressions(registry);
        regressions.take(alert("regression", "a"));
        regressions.take(alert("regression", "b"));
        regressions.show(NOW);
        assertThat(open()).containsExactlyInAnyOrder("a", "b");
        regressions.take(alert("recovered", "a"));
        regressions.show(NOW);
        assertThat(open()).containsExactly("b");
        regressions.show(NOW.plus(Duration.ofDays(31)));
        assertThat(open()).isEmpty();
    }

    @Test
    void strayRecordsOnTheTopicArePassedOver() {
        AlertEvent alert = alert("regression", "m");
        assertThat(AlertRecords.in(
                        List.of(
                                record(null),
                                record(new byte[] {'{', '}'}),
                                record(new byte[1]),
                                record(PlainJson.write(alert))),
                        OutputDecoder.of(Settings.load(null, Map.of(), Map.of()))))
                .containsExactly(alert);
    }

    private static ConsumerRecord<byte[], byte[]> record(byte[] value) {
        return new ConsumerRecord<>("alerts", 0, 0, null, value);
    }

    private List<String> open() {
        return registry.find("sluice.regression.open").gauges().stream()
                .map(gauge -> gauge.getId().getTag("model"))
                .toList();
    }

    private double posted(String result) {
        return registry.get("sluice.webhook.alerts")
                .tag("result", result)
                .counter()
                .count();
    }

    private static AlertEvent alert(String status, String model) {
        AlertEvent alert = new AlertEvent();
        alert.setAlertId(model);
        alert.setStatus(status);
        alert.setTime(NOW);
        alert.setModel(model);
        alert.setPromptVersion("v2");
        alert.setSchemaName("note");
        alert.setSchemaVersion("v1");
        alert.setRate("schema_valid_rate");
        alert.setBaselinePromptVersion("v1");
        alert.setMessage(model + " is worse");
        return alert;
    }
}
