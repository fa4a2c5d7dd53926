package dev.sluice.app.it;

import static dev.sluice.app.it.BadInputs.MB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.it.BadInputs.Input;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a heap of 256 MB, each bad input gets its outcome and the record after it is delivered. */
class BadInputIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int FLOOD = 70;

    @TempDir
    Path home;

    private final List<Input> inputs = new ArrayList<>();

    @BeforeEach
    void prepare() throws IOException {
        BadInputs.writeContracts(home.resolve("contracts"));
        BadInputs.all().forEach(input -> inputs.addAll(List.of(input, BadInputs.good("after-" + input.id()))));
    }

    @Test
    void checkGivesEachItsOutcome() throws Exception {
        try (OutputStream file = Files.newOutputStream(home.resolve("in.jsonl"))) {
            for (Input input : inputs) {
                file.write(input.event());
                file.write('\n');
            }
        }
        try (SluiceProcess check = inSmallHeap("check --contracts contracts in.jsonl")) {
            assertThat(check.awaitExit()).as(check.err()).isZero();
            List<String> outcomes = new ArrayList<>();
            for (String line : check.out().lines().toList()) {
                JsonNode result = JSON.readTree(line);
                String outcome = result.path("route")
                        .asText(result.path("reason")
                                .asText(result.path("cause").asText()));
                outcomes.add(inputs.get(outcomes.size()).id() + " " + outcome);
            }
            assertThat(outcomes)
                    .isEqualTo(inputs.stream()
                            .map(input -> input.id() + " " + input.outcome())
                            .toList());
        }
    }

    @Test
    void runGivesEachItsOutcome() throws Exception {
        Cluster cluster = Cluster.at(
                SharedBroker.bootstrapServers(), Settings.load(null, Map.of(), Map.of("topics.prefix", "bad")));
        int port = Loopback.freePort();
        try (ScriptedProvider model = new ScriptedProvider()
                        .answer(request -> ScriptedProvider.Response.reply("{\"note\": \"" + "x".repeat(MB) + "\"}"));
                SluiceProcess run = inSmallHeap(
                        ("run --contracts contracts --set topics.prefix=bad --set contract_grace=1s --http-port %d --bootstrap-servers %s"
                                        + " --set repair.provider=openai --set repair.model=m --set repair.base_url=%s/v1")
                                .formatted(port, cluster.bootstrapServers(), model.address()))) {
            run.awaitOutput("Sluice is ready");
            try (Outcomes outcomes = new Outcomes(cluster)) {
                Map<String, String> expected = send(cluster, outcomes);
                expected.put("yaml", "unfaithful");
                assertThat(outcomes.until(expected.size(), run)).containsExactlyInAnyOrderEntriesOf(expected);
            }
            JsonNode items = get(port, "?limit=1000").get("items");
            assertThat(items.size()).isGreaterThan(FLOOD / 2);
            for (JsonNode item : items) {
                if (!item.get("request_id").asText().startsWith("flood")) {
                    try {
                        assertThat(get(port, "/" + item.get("review_id").asText())
                                        .has("output"))
                                .isTrue();
                    } catch (IOException e) {
                        throw new AssertionError(item.get("request_id") + " cannot be shown: " + run.err(), e);
                    }
                }
            }
            run.stop();
            assertThat(run.err()).doesNotContain("ERROR", "OutOfMemoryError", "word word");
        }
    }

    private Map<String, String> send(Cluster cluster, Outcomes outcomes) {
        Map<String, String> expected = new HashMap<>();
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        byte[] good = BadInputs.good("good").event();
        records.add(outcomes.record("null", null, null));
        records.add(outcomes.record("huge-key", new byte[4 * MB], good));
        records.add(outcomes.record("huge-header", null, good));
        records.get(2).headers().add("note", new byte[4 * MB]).add("empty", null);
        records.add(outcomes.record("no-room", null, null));
        records.get(3).headers().add("note", new byte[16 * MB - 200]);
        expected.putAll(Map.of(
                "null", "not_an_event", "huge-key", "clean", "huge-header", "clean", "nameless", "not_an_event"));
        for (Input input : inputs) {
            records.add(outcomes.record(input.id(), new byte[1], input.event()));
            expected.put(input.id(), input.outcome());
        }
        try (var producer = cluster.producer()) {
            for (var record : records) {
                var unused = producer.send(record);
            }
        }
        // Compressed, they all fit into one fetch.
        try (var producer = cluster.producer(Map.of("compression.type", "zstd", "linger.ms", 60_000))) {
            for (int i = 0; i < FLOOD; i++) {
                String text = "x".repeat(2 * MB);
                Input input = i % 2 == 0
                        ? BadInputs.note("flood" + i, "{\"note\": \"" + text + "\"}", "clean")
                        : BadInputs.note("flood" + i, "{\"note\": [\"" + text + "\"]}", "schema");
                var unused = producer.send(outcomes.record(input.id(), new byte[1], input.event()));
                expected.put(input.id(), input.outcome());
            }
        }
        return expected;
    }

    private SluiceProcess inSmallHeap(String arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-jar",
                Path.of("target/sluice.jar").toAbsolutePath().toString()));
        command.addAll(List.of(arguments.split(" ")));
        return new SluiceProcess(home, command, Map.of());
    }

    private static JsonNode get(int port, String path) throws IOException {
        try (var body = URI.create("http://" + Loopback.address(port) + "/api/reviews" + path)
                .toURL()
                .openStream()) {
            return JSON.readTree(body);
        }
    }
}
