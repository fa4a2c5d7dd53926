package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances of one deployment, and a reviewer at each. Each test has items of its own, told apart by model. */
class ReviewIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String BIG = "1234567890123456789012345";
    private static final int RACES = 12;
    private static final Seat ONE = new Seat(Loopback.freePort(), "token-of-reviewer-1");
    private static final Seat TWO = new Seat(Loopback.freePort(), "token-of-reviewer-2");
    private static final List<SluiceProcess> RUNNING = new ArrayList<>();

    @TempDir
    static Path home;

    private static String cluster;

    private record Seat(int port, String token) {
        CompletableFuture<HttpResponse<String>> start(String method, String path, String body) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + Loopback.address(port) + "/api" + path))
                    .header("Authorization", "Bearer " + token)
                    .timeout(SluiceProcess.PATIENCE)
                    .method(method, BodyPublishers.ofString(body))
                    .build();
            return HTTP.sendAsync(request, BodyHandlers.ofString());
        }

        /** Asks again while Sluice cannot tell, as a client should. */
        HttpResponse<String> settled(String method, String path, String body) {
            return await().atMost(SluiceProcess.PATIENCE)
                    .until(() -> start(method, path, body).join(), answer -> answer.statusCode() != 503);
        }

        JsonNode call(String method, String path, String body, int status) throws IOException {
            HttpResponse<String> answer = settled(method, path, body);
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
            return JSON.readTree(answer.body());
        }

        JsonNode get(String path) throws IOException {
            return call("GET", path, "", 200);
        }

        List<String> pending(String model) throws IOException {
            return get("/reviews?model=" + model).get("items").findValuesAsText("review_id");
        }
    }

    @BeforeAll
    static void start() throws Exception {
        cluster = " --set topics.prefix=desk --bootstrap-servers " + SharedBroker.bootstrapServers();
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/note")).resolve("v1.schema.json"),
                "{\"required\": [\"n\"], \"properties\": {\"n\": {\"type\": \"integer\"}}}");
        Files.writeString(home.resolve("sluice.yaml"), """
                access:
                  tokens:
                    - reviewer-1:reviewer:token-of-reviewer-1
                    - reviewer-2:reviewer:token-of-reviewer-2
                    - operator-1:operator:token-of-operator-1
                    - viewer-1:viewer:token-of-a-viewer
                """);
        List<String> events = new ArrayList<>();
        Map.of("race", RACES, "edit", 1, "claim", 1, "bulk", 3, "replay", 1, "command", 2)
                .forEach((model, count) -> {
                    for (int i = 0; i < count; i++) {
                        events.add(JSON.valueToTree(Map.of(
                                        "request_id",
                                        model + i,
                                        "model",
                                        model,
                                        "schema",
                                        Map.of("name", "note", "version", "v1"),
                                        "output",
                                        "Here \u001b7: {\"n\": \"many\", \"id\": " + BIG + ", \"x\": 0.10}"))
                                .toString());
                    }
                });
        Files.write(home.resolve("in.jsonl"), events);
        Files.writeString(home.resolve("contracts/note/v1.yaml"), "audit_sample: 1");
        Files.writeString(home.resolve("valid.jsonl"), """
                {"request_id": "sample", "schema": {"name": "note", "version": 1}, "output": "{\\"n\\": 1}"}
                """);
        for (Seat seat : List.of(ONE, TWO)) {
            RUNNING.add(new SluiceProcess(
                    home,
                    "run --config sluice.yaml --contracts contracts --data-dir data%1$d --http-port %1$d%2$s"
                            .formatted(seat.port(), cluster)));
        }
        for (SluiceProcess instance : RUNNING) {
            instance.awaitOutput("Sluice is ready");
        }
        completed(home, "publish in.jsonl valid.jsonl" + cluster, 0);
        await().atMost(SluiceProcess.PATIENCE)
                .until(() -> ONE.get("/reviews/summary").get("total").asInt() == events.size());
    }

    @AfterAll
    static void stop() throws IOException {
        RUNNING.forEach(SluiceProcess::close);
        for (SluiceProcess instance : RUNNING) {
            assertThat(instance.err()).doesNotContain("token-of", "many");
        }
    }

    @Test
    void ofTwoDecisionsAtOnceExactlyOneWins() throws Exception {
        List<String> ids = ONE.pending("race");
        assertThat(TWO.pending("race")).hasSize(RACES).isEqualTo(ids);
        List<String> winners = new ArrayList<>();
        for (String id : ids) {
            String path = "/reviews/" + id + "/decision";
            var first = CompletableFuture.supplyAsync(() -> ONE.settled("POST", path, approval(1)));
            int second = TWO.settled("POST", path, approval(2)).statusCode();
            assertThat(List.of(first.join().statusCode(), second)).containsExactlyInAnyOrder(200, 409);
            int winner = second == 200 ? 2 : 1;
            assertThat((winner == 1 ? TWO : ONE).pending("race")).doesNotContain(id);
            winners.add(id + " reviewer-" + winner + " " + winner);
        }
        assertThat(delivered("race"))
                .map(JSON::readTree)
                .map(record -> record.at("/decision/review_id").asText() + " "
                        + record.at("/decision/user").asText() + " " + record.at("/payload/n"))
                .containsExactlyInAnyOrderElementsOf(winners);
    }

    @Test
    void anEditIsCheckedAndDeliveredOnceWithEveryDigit() throws Exception {
        String path = "/reviews/" + ONE.pending("edit").get(0);
        JsonNode item = TWO.get(path);
        int start = item.at("/errors/0/start").asInt();
        assertThat(item.get("output")
                        .asText()
                        .substring(start, item.at("/errors/0/end").asInt()))
                .isEqualTo("\"n\": \"many\"");
        assertThat(item.get("approvable").asBoolean()).isFalse();
        String edited = item.get("best_reading_text").asText().replace("\"many\"", "3");
        JsonNode check =
                ONE.call("POST", path + "/check", JSON.writeValueAsString(Map.of("payload_text", edited)), 200);
        assertThat(check.get("valid").asBoolean()).isTrue();
        assertThat(check.findValuesAsText("after_text")).containsExactly("3");

        for (String payload :
                List.of("\"payload\": {\"n\": 1.5}", "\"payload_text\": \"{'n': 1}\"", "\"payload\": null")) {
            assertThat(ONE.call("POST", path + "/decision", "{\"action\": \"approve\", " + payload + "}", 422)
                            .get("errors"))
                    .isNotEmpty();
        }
        String approval = "{\"action\": \"approve\", \"decision_id\": \"d\", \"payload\": " + edited + "}";
        new Seat(ONE.port(), "token-of-a-viewer").call("POST", path + "/decision", approval, 403);
        ONE.call("POST", path + "/decision", approval, 200);
        new Seat(TWO.port(), ONE.token()).call("POST", path + "/decision", approval, 200);
        ONE.call("POST", path + "/decision", "{\"action\": \"reject\", \"decision_id\": \"d\"}", 409);
        ONE.call("POST", "/reviews/none/decision", approval, 404);
        assertThat(delivered("edit")).singleElement().asString().contains("{\"n\":3,\"id\":" + BIG + ",\"x\":0.10}");
    }

    @Test
    void aClaimKeepsOthersOutUntilAnOperatorReleasesIt() throws Exception {
        String path = "/reviews/" + ONE.pending("claim").get(0);
        String sendBack = "{\"action\": \"regenerate\"}";
        assertThat(ONE.call("POST", path + "/claim", "", 200).at("/claim/by").asText())
                .isEqualTo("reviewer-1");
        assertThat(TWO.call("POST", path + "/decision", sendBack, 409).toString())
                .contains("\"claimed\"", "reviewer-1");
        TWO.call("DELETE", path + "/claim", "", 409);
        new Seat(TWO.port(), "token-of-operator-1").call("DELETE", path + "/claim", "", 200);
        assertThat(TWO.call("POST", path + "/decision", sendBack, 200)
                        .get("status")
                        .asText())
                .isEqualTo("regenerate");
        assertThat(ONE.get("/trail?request_id=claim0").at("/items/0/trail").findValuesAsText("by"))
                .endsWith("reviewer-1", "operator-1", "reviewer-2");
    }

    @Test
    void aBulkRejectAnswersForEachItem() throws Exception {
        List<String> ids = new ArrayList<>(ONE.pending("bulk"));
        ONE.call("POST", "/reviews/" + ids.get(0) + "/decision", approval(1), 200);
        ids.add("no such id");
        JsonNode answer = TWO.call("POST", "/reviews/reject", JSON.writeValueAsString(Map.of("review_ids", ids)), 200);
        assertThat(answer.findValuesAsText("status")).containsExactly("409", "200", "200", "404");
        assertThat(ONE.pending("bulk")).isEmpty();
    }

    @Test
    void onlyAnOperatorMayReplay() throws Exception {
        String id = ONE.pending("replay").get(0);
        String body = JSON.writeValueAsString(Map.of("review_ids", List.of(id)));
        for (String path : List.of("/reviews/replay", "/reviews/replay?dry_run=true")) {
            new Seat(ONE.port(), "no-such-token").call("POST", path, body, 401);
            new Seat(ONE.port(), "token-of-a-viewer").call("POST", path, body, 403);
            assertThat(ONE.call("POST", path, body, 403).toString()).contains("needs the role operator");
            JsonNode verdicts = new Seat(ONE.port(), "token-of-operator-1")
                    .call("POST", path, body, 200)
                    .get("verdicts");
            assertThat(verdicts.path(id).path("errors").toString()).contains("n must be an integer");
        }
    }

    @Test
    void anAuditSampleIsMarkedAndNeverApproved() throws Exception {
        JsonNode samples = await().atMost(SluiceProcess.PATIENCE)
                .until(() -> ONE.get("/reviews?kind=audit&request_id=sample").get("items"), items -> !items.isEmpty());
        String path = "/reviews/" + samples.at("/0/review_id").asText();
        assertThat(ONE.get(path).get("approvable").asBoolean()).isFalse();
        ONE.call("POST", path + "/decision", approval(1), 422);
        ONE.call("POST", path + "/decision", "{\"action\": \"right\"}", 200);
        assertThat(TWO.get("/reviews/summary").at("/audit/right").asInt()).isOne();
        assertThat(TWO.get("/reviews/export?kind=audit").at("/expected/n").asInt())
                .isOne();
    }

    @Test
    void theCommandDecidesAndExportsATestSet() throws Exception {
        String url = " --url http://" + Loopback.address(ONE.port());
        String api = url + " --set token=" + ONE.token();
        assertThat(completed(home, "review list" + url, 2).err()).contains("SLUICE_TOKEN");
        assertThat(completed(home, "review list --model command" + api, 0).out())
                .contains("command0", "command1")
                .doesNotContain("race");
        assertThat(completed(home, "review show command0" + api, 0).out())
                .contains("\\u001b7", BIG)
                .doesNotContain("\u001b");
        assertThat(completed(home, "review approve command0" + api, 1).err()).contains("n must be an integer");
        Files.writeString(home.resolve("fixed.json"), "\uFEFF{\r\n  \"n\": 7\r\n}\r\n");
        completed(home, "review approve command0 --payload fixed.json" + api, 0);
        completed(home, "review reject command1" + api, 0);

        String export =
                completed(home, "review export --model command" + api, 0).out();
        assertThat(export).hasLineCount(2).contains("\"expected\":{\"n\":7}", "\"status\":\"rejected\"");
        Files.writeString(home.resolve("set.jsonl"), export);
        assertThat(completed(home, "check --contracts contracts set.jsonl", 0)
                        .out()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains("\"outcome\":\"review\""));
    }

    private static String approval(int n) {
        return "{\"action\": \"approve\", \"decision_id\": \"race\", \"payload\": {\"n\": " + n + "}}";
    }

    private static List<String> delivered(String model) throws Exception {
        return completed(home, "tail validated --from-beginning --no-follow --json" + cluster, 0)
                .out()
                .lines()
                .filter(line -> line.contains("\"model\":\"" + model + "\""))
                .toList();
    }
}
