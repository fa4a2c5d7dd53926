package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.broker.Loopback;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayIT {
    @TempDir
    Path home;

    @Test
    void replayRunTwiceDeliversEachRecordOnce() throws Exception {
        int port = Loopback.freePort();
        String cluster = " --set topics.prefix=replay --bootstrap-servers " + SharedBroker.bootstrapServers();
        String api = " --url http://127.0.0.1:" + port;
        String run = "run --contracts contracts --http-port " + port + cluster;
        Path folder = Files.createDirectories(home.resolve("contracts/note"));
        Files.writeString(folder.resolve("v1.schema.json"), "{\"required\": [\"m\"]}");
        Files.write(home.resolve("in.jsonl"), List.of(event("held", 1), event("lost", 2), event("unknown", 3)));
        try (SluiceProcess before = new SluiceProcess(home, run)) {
            before.awaitOutput("Sluice is ready");
            completed(home, "publish in.jsonl" + cluster, 0);
            await().atMost(SluiceProcess.PATIENCE)
                    .until(() -> tail("review dead-letter" + cluster).size() == 3);
            before.stop();
        }
        Files.writeString(folder.resolve("v1.schema.json"), "{\"required\": [\"n\"]}");
        Files.writeString(folder.resolve("v2.schema.json"), "{\"required\": [\"n\"]}");
        try (SluiceProcess after = new SluiceProcess(home, run)) {
            after.awaitOutput("Sluice is ready");
            assertThat(replay("--dry-run --contract note:2" + cluster))
                    .contains("would give: 1 delivered, 0 held, 0 still");
            assertThat(replay("pending --dry-run" + api)).contains("would give: 1 delivered");
            assertThat(replay("dead-letters" + cluster)).contains("1 delivered, 0 held, 1 still failing, 0 skipped");
            assertThat(replay("dead-letters" + cluster)).contains("0 delivered, 0 held, 1 still failing, 1 skipped");
            assertThat(replay("pending" + api)).contains("Replayed: 1 delivered");
            assertThat(replay("pending" + api)).contains("Replayed: 0 delivered");
            assertThat(tail("validated" + cluster))
                    .satisfiesExactlyInAnyOrder(
                            line -> assertThat(line).contains("\"held\""),
                            line -> assertThat(line).contains("\"lost\""));
        }
    }

    private String replay(String arguments) throws Exception {
        return completed(home, "replay " + arguments, 0).err();
    }

    private List<String> tail(String arguments) throws Exception {
        return completed(home, "tail --from-beginning --no-follow " + arguments, 0)
                .out()
                .lines()
                .toList();
    }

    private static String event(String requestId, int version) {
        return """
                {"request_id": "%s", "schema": {"name": "note", "version": %d}, "output": "{\\"n\\": 1}"}""".formatted(requestId, version);
    }
}
