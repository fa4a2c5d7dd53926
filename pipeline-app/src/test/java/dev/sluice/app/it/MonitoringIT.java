package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.provider.ScriptedProvider.Response;
import dev.sluice.app.settings.Settings;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances, a real Prometheus and a webhook, under {@link KnownTraffic}. */
class MonitoringIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TOKEN = "a-monitor-token-0001";
    private static final String SECRET_PATH = "/hook/s3cr3t";

    @TempDir
    Path home;

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<Integer> ports = List.of(Loopback.freePort(), Loopback.freePort());
    private Cluster cluster;

    @Test
    void prometheusSeesWhatWasWorkedOut() throws Exception {
        Path program = Programs.find("prometheus", "prometheus");
        cluster = Cluster.at(
                SharedBroker.bootstrapServers(), Settings.load(null, Map.of(), Map.of("topics.prefix", "watched")));
        KnownTraffic.writeContracts(home.resolve("contracts"));
        try (ScriptedProvider model = new ScriptedProvider().answer(KnownTraffic::repair);
                ScriptedProvider hook = new ScriptedProvider().answer(request -> Response.status(200, "ok"));
                SluiceProcess first = run(0, model, hook);
                SluiceProcess second = run(1, model, hook)) {
            first.awaitOutput("Sluice is ready");
            second.awaitOutput("Sluice is ready");
            assertThat(get(ports.get(0), "/metrics", "unknown").statusCode()).isEqualTo(401);
            assertThat(get(ports.get(0), "/api/reviews", TOKEN).statusCode()).isEqualTo(403);

            KnownTraffic.publishGood(cluster);
            soon(() -> assertThat(sum(ports, "sluice_outcomes_total")).isEqualTo(100));
            abortADeadLetter();
            KnownTraffic.publishRest(cluster);
            awaitBatches(ports, 1);
            Files.writeString(home.resolve("contracts/note/v1.schema.json"), "{");

            List<String> targets = ports.stream().map(Loopback::address).toList();
            try (Prometheus prometheus = new Prometheus(program, home.resolve("prometheus"), targets, TOKEN)) {
                soon(() -> assertThat(prometheus.values("sum(up)")).containsExactly(2.0));
                publishBatch();
                awaitBatches(ports, 2);
                soon(() -> assertFigures(prometheus));
                soon(() -> assertDashboard(prometheus));
                assertRules(prometheus);
            }
            assertManualListsTheMetrics();

            int owner = sum(ports.subList(0, 1), "sluice_outcomes_total") > 0 ? 0 : 1;
            List<Integer> heir = List.of(ports.get(1 - owner));
            (owner == 0 ? first : second).stop();
            publishBatch();
            soon(() -> assertThat(sum(heir, "sluice_outcomes_total")).isEqualTo(207));

            assertThat(hook.requests()).singleElement().satisfies(post -> {
                assertThat(post.path()).isEqualTo(SECRET_PATH);
                assertThat(post.body().get("model").asText()).isEqualTo(KnownTraffic.MODEL);
                assertThat(post.body().get("text").asText()).contains("regression", "prompt worse");
            });
            assertThat(first.err() + second.err()).doesNotContain(SECRET_PATH, "ERROR", "gauge");
        }
    }

    private static void assertFigures(Prometheus prometheus) throws IOException {
        Map<String, Double> expected = new HashMap<>();
        expected.put("sum(sluice_outcomes_total{outcome='review'})", 26.0);
        expected.put("sum(sluice_conversions_total{result='failed'})", 20.0);
        expected.put("sum(sluice_dead_letters_total{cause='not_an_event'})", 6.0);
        expected.put("sum(sluice_repair_calls_total)", 40.0);
        expected.put("sum(sluice_repair_tokens_total)", 40 * 120.0);
        expected.put("min(sluice_repair_budget_tokens)", 5e6);
        expected.put("sum(sluice_processing_seconds_count) >= bool 420", 1.0);
        expected.put("min(sluice_review_backlog)", 26.0);
        expected.put("max(sluice_review_backlog)", 26.0);
        expected.put("min(sluice_review_oldest_age_seconds) > bool 1", 1.0);
        expected.put("max(sluice_consumer_lag)", 0.0);
        expected.put("sum(max by (partition) (sluice_consumer_offset{topic='watched.raw'}))", 420.0);
        expected.put("sum(sluice_state{state='running'})", 2.0);
        expected.put("sum(sluice_stream_threads)", 2.0);
        expected.put("count(sluice_contract_reload_faults > 0)", 2.0);
        expected.put("sum(sluice_regression_open{prompt_version='worse'})", 2.0);
        expected.put("sum(sluice_webhook_alerts_total{result='delivered'})", 1.0);
        expected.put("count(ALERTS{alertname='SluiceQualityRegression', alertstate='firing'})", 1.0);
        for (var figure : expected.entrySet()) {
            assertThat(prometheus.values(figure.getKey())).as(figure.getKey()).containsExactly(figure.getValue());
        }
    }

    private static void assertDashboard(Prometheus prometheus) throws IOException {
        JsonNode dashboard = JSON.readTree(
                Prometheus.DEPLOY.resolve("grafana/dashboards/sluice.json").toFile());
        assertThat(dashboard.findValuesAsText("title")).containsAll(KnownTraffic.WORSE_RATES.keySet());
        for (JsonNode panel : dashboard.get("panels")) {
            Double rate = KnownTraffic.WORSE_RATES.get(panel.get("title").asText());
            for (String written : panel.findValuesAsText("expr")) {
                String query = filledIn(written);
                assertThat(prometheus.values(query)).as(query).anyMatch(Double::isFinite);
                if (rate != null) {
                    List<Double> worse = prometheus.values("(" + query + ") and on (prompt_version) "
                            + "sluice_outcomes_total{prompt_version='worse'}");
                    assertThat(worse).as(query).hasSize(1);
                    assertThat(worse.get(0)).as(query).isCloseTo(rate, within(1e-9));
                }
            }
        }
        for (JsonNode variable : dashboard.at("/templating/list")) {
            if (variable.get("type").asText().equals("query")) {
                String query = filledIn(variable.get("query").asText())
                        .replaceFirst("^label_values\\((.+), (\\w+)\\)$", "$1 unless on ($2) vector(0)");
                assertThat(prometheus.values(query)).as(query).isNotEmpty();
            }
        }
    }

    private static String filledIn(String query) {
        return query.replace("$job", "sluice").replace("$contract", ".*").replace("$__rate_interval", "10m");
    }

    private static void assertRules(Prometheus prometheus) throws IOException {
        assertThat(prometheus.get("rules").findValuesAsText("health"))
                .hasSize(Prometheus.rules().size())
                .containsOnly("ok");
        for (String expression : Prometheus.rules().findValuesAsText("expr")) {
            List<String> selectors = matches("\\b((sluice_\\w+|up)(\\{[^}]*})?)", expression);
            assertThat(selectors).as(expression).isNotEmpty();
            for (String selector : selectors) {
                assertThat(prometheus.values(selector)).as(selector).anyMatch(Double::isFinite);
            }
        }
    }

    private void assertManualListsTheMetrics() throws Exception {
        List<String> served = matches("(?m)^# TYPE (sluice_\\w+)", scrape(ports));
        String tables = String.join(
                "\n", matches("(?m)^\\| (`sluice_[^|]+)", Files.readString(Path.of("../docs/monitoring.md"))));
        assertThat(matches("`(\\w+)`", tables)).hasSameElementsAs(served);
    }

    private void publishBatch() throws IOException {
        KnownTraffic.publishGood(cluster);
        KnownTraffic.publishRest(cluster);
    }

    private void abortADeadLetter() {
        try (var producer = cluster.producer(Map.of("transactional.id", "watched-aborted"))) {
            producer.initTransactions();
            producer.beginTransaction();
            var letter = new ProducerRecord<byte[], byte[]>(cluster.topics().deadLetter(), new byte[1]);
            letter.headers().add(SluiceHeaders.CAUSE, "too_large".getBytes(UTF_8));
            var unused = producer.send(letter);
            producer.flush();
            producer.abortTransaction();
        }
    }

    private void awaitBatches(List<Integer> instances, int batches) {
        soon(() -> {
            for (var count : KnownTraffic.COUNTS.entrySet()) {
                assertThat(sum(instances, count.getKey())).as(count.getKey()).isEqualTo(batches * count.getValue());
            }
        });
    }

    private double sum(List<Integer> instances, String metric) throws Exception {
        return matches("(?m)^" + metric + "\\{.* (\\S+)$", scrape(instances)).stream()
                .mapToDouble(Double::parseDouble)
                .sum();
    }

    private String scrape(List<Integer> instances) throws Exception {
        StringBuilder text = new StringBuilder();
        for (int port : instances) {
            text.append(get(port, "/metrics", TOKEN).body());
        }
        return text.toString();
    }

    private HttpResponse<String> get(int port, String path, String token) throws Exception {
        URI uri = URI.create("http://" + Loopback.address(port) + path);
        return http.send(
                HttpRequest.newBuilder(uri)
                        .header("Authorization", "Bearer " + token)
                        .build(),
                BodyHandlers.ofString());
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static void soon(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(assertion);
    }

    private SluiceProcess run(int instance, ScriptedProvider model, ScriptedProvider hook) throws IOException {
        return new SluiceProcess(
                home,
                String.join(
                        " --set ",
                        "run --contracts contracts --data-dir data%d --http-port %d --bootstrap-servers %s"
                                .formatted(instance, ports.get(instance), cluster.bootstrapServers()),
                        "topics.prefix=watched",
                        "topics.partitions=2",
                        "access.tokens=prometheus:monitor:" + TOKEN,
                        "alerts.webhook_url=" + hook.address() + SECRET_PATH,
                        "repair.provider=openai",
                        "repair.model=m",
                        "repair.base_url=" + model.address() + "/v1",
                        "repair.api_key=" + ScriptedProvider.KEY));
    }
}
