package dev.sluice.app.it;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traffic of known make-up, and every place that shows its rates. */
class QualityIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String URL = "http://127.0.0.1:" + Loopback.freePort();
    private static final String TOKEN = "quality-token-0123456789abcdefghijklmnop";

    /** Of v2's 200 responses, 150 are clean, 20 have a trailing comma, and 30 a value that the contract lacks. */
    private static final Map<String, Double> RATES_OF_V2 = Map.of(
            "json_parse_rate", 0.9,
            "schema_valid_rate", 0.75,
            "auto_repair_rate", 0.1,
            "repair_success_rate", 1.0,
            "manual_review_rate", 0.15,
            "average_retry_count", 0.0);

    @TempDir
    static Path home;

    private static SluiceProcess sluice;
    private static String cluster;
    private static String service;

    @BeforeAll
    static void start() throws Exception {
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/order")).resolve("v1.schema.json"),
                "{\"type\": \"object\", \"properties\": {\"sizes\": {\"items\": {\"enum\": [\"S\", \"M\"]}}}}");
        cluster = " --set topics.prefix=quality --bootstrap-servers " + SharedBroker.bootstrapServers();
        service = " --url " + URL + " --set token=" + TOKEN;
        sluice = new SluiceProcess(
                home,
                "run --contracts contracts --set http.host=127.0.0.1 --http-port %d --set access.tokens=reviewer-1:reviewer:%s%s"
                        .formatted(URI.create(URL).getPort(), TOKEN, cluster));
        Files.write(home.resolve("old.jsonl"), traffic("v1", 190, 6, 4));
        List<String> rest = new ArrayList<>(traffic("v2", 150, 20, 30));
        rest.addAll(traffic("v1.1", 191, 5, 4));
        Files.write(home.resolve("new.jsonl"), rest);
        sluice.awaitOutput("Sluice is ready");
        completed(home, "publish old.jsonl new.jsonl" + cluster, 0);
        await().atMost(SluiceProcess.PATIENCE)
                .until(() -> api("/api/quality").at("/overall/total").asInt() == 600);
    }

    @AfterAll
    static void stop() {
        if (sluice != null) {
            sluice.close();
        }
    }

    @Test
    void theTopicHasTheCounts() throws Exception {
        Map<String, JsonNode> lastByWindow = new HashMap<>();
        for (String line : completed(home, "tail metrics --no-follow" + cluster, 0)
                .out()
                .lines()
                .toList()) {
            JsonNode record = JSON.readTree(line);
            if (record.path("prompt_version").asText().equals("v2")) {
                lastByWindow.put(record.path("window_start").asText(), record);
            }
        }
        assertThat(List.of("total", "json_parsed", "schema_valid", "repairs_tried", "repairs_succeeded", "reviewed"))
                .map(count -> lastByWindow.values().stream()
                        .mapToInt(record -> record.path(count).asInt())
                        .sum())
                .containsExactly(200, 180, 150, 20, 20, 30);
    }

    @Test
    void theApiAndTheCommandGiveTheRates() throws Exception {
        String command = "metrics --json --prompt-version v2 --by project";
        for (JsonNode report : List.of(
                api("/api/quality?prompt_version=v2&by=project"),
                JSON.readTree(completed(home, command + cluster, 0).out()))) {
            RATES_OF_V2.forEach((rate, value) -> assertThat(
                            report.path("overall").path(rate).asDouble(-1))
                    .as(rate)
                    .isEqualTo(value));
            assertThat(report.at("/overall/input_tokens").asInt()).isEqualTo(200 * 300);
            assertThat(report.at("/overall/failing_fields")).hasToString("[{\"name\":\"/sizes/*\",\"count\":30}]");
            assertThat(report.path("rows"))
                    .extracting(row -> row.path("project").asText() + " " + row.path("schema_valid_rate"))
                    .containsExactly("first-half 1.0", "second-half 0.5");
        }
        assertThat(completed(home, "metrics" + service, 0).out())
                .containsPattern("order +v1 +unknown +v2 +200 +90.0% +75.0% +10.0% +100.0% +15.0% +0.000 +60,000 +0");
    }

    @Test
    void prometheusGetsTheCounts() {
        await().atMost(SluiceProcess.PATIENCE).untilAsserted(() -> {
            String scrape = send(signedIn("/metrics")).body();
            assertThat(List.of("outcomes", "json_parsed", "schema_valid", "repairs_tried", "repairs_succeeded"))
                    .map(count -> scrape.lines()
                            .filter(line -> line.startsWith("sluice_" + count + "_total{")
                                    && line.contains("prompt_version=\"v2\""))
                            .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                            .sum())
                    .containsExactly(200.0, 180.0, 150.0, 20.0, 20.0);
        });
    }

    @Test
    void theFiguresNeedAToken() throws Exception {
        assertThat(send(HttpRequest.newBuilder(URI.create(URL + "/api/quality")))
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void theGateGivesEachExitCode() throws Exception {
        String gate = "gate --contract order --baseline v1 --candidate ";
        assertThat(completed(home, gate + "v1.1" + service, 0).out()).contains("Pass");
        assertThat(completed(home, gate + "v2" + cluster, 1).out())
                .contains("95.0% (91.0% to 97.3%)", "75.0% (68.6% to 80.5%)")
                .containsPattern("/sizes/\\* +2.0% +15.0%");
        assertThat(completed(home, gate + "v3" + service, 3).out()).contains("These had: v1, v1.1, v2.");
        assertThat(completed(home, gate + "v2 --url " + URL + "/elsewhere", 2).out())
                .isEmpty();
    }

    @Test
    void tailEndsWithWhereARequestEnded() throws Exception {
        String id =
                api("/api/reviews?request_id=v1-199").at("/items/0/review_id").asText();
        HttpResponse<String> decided = send(signedIn("/api/reviews/" + id + "/decision")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{\"action\": \"reject\", \"comment\": \"no such size\"}")));
        assertThat(decided.statusCode()).as(decided.body()).isEqualTo(200);
        await().atMost(SluiceProcess.PATIENCE)
                .until(() -> api("/api/quality").at("/overall/rejected").asInt() == 1);

        assertThat(completed(home, "tail --no-json --request-id v1-199" + cluster, 0)
                        .out()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("review", "schema"),
                        line -> assertThat(line).contains("rejected", "by reviewer-1: no such size"));
    }

    @Test
    void thePageShowsTheRatesAndLeadsFromAFieldToItsItems() {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.launch().newPage();
            page.navigate(URL + "/#/quality?prompt_version=v2&baseline=v1");
            page.getByLabel("Access token").fill(TOKEN);
            page.keyboard().press("Enter");
            assertThat(page.getByLabel("Rates").locator("tbody td"))
                    .hasText(new String[] {"200", "75.0%", "90.0%", "15.0%", "10.0%", "100.0%", "0.000"});
            assertThat(page.getByLabel("Parsed over time").locator("circle").first())
                    .isVisible();
            assertThat(page.getByLabel("Side by side").locator("header")).containsText("Regression");

            page.getByLabel("Failing fields").getByText("/sizes/*").click();
            assertThat(page.getByLabel("Items").locator("tbody tr")).hasCount(30);

            page.navigate(URL + "/#/quality?model=absent");
            assertThat(page.locator("main")).containsText("No responses in this period");
            page.navigate(URL + "/#/quality?since=never");
            assertThat(page.locator("main")).containsText("Since must be an age");
        }
    }

    private static List<String> traffic(String prompt, int clean, int repairable, int invalid) {
        List<String> events = new ArrayList<>();
        for (int i = 0; i < clean + repairable + invalid; i++) {
            String sizes = i < clean ? "\"S\"" : i < clean + repairable ? "\"S\"," : "\"S\", \"XL\"";
            ObjectNode event = JSON.createObjectNode()
                    .put("request_id", prompt + "-" + i)
                    .put("prompt_version", prompt)
                    .put("project", i < 100 ? "first-half" : "second-half")
                    .put("input_tokens", 300)
                    .put("output", "{\"sizes\": [" + sizes + "]}");
            event.putObject("schema").put("name", "order").put("version", "v1");
            events.add(event.toString());
        }
        return events;
    }

    private static JsonNode api(String path) throws IOException, InterruptedException {
        return JSON.readTree(send(signedIn(path)).body());
    }

    private static HttpRequest.Builder signedIn(String path) {
        return HttpRequest.newBuilder(URI.create(URL + path)).header("Authorization", "Bearer " + TOKEN);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
