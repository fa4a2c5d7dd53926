package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Sluice does with state that it must not trust: too old, or in another release's format. */
class StoredStateIT {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path home;

    private final int port = Loopback.freePort();
    private String cluster;

    @Test
    void stateOutlastsACrashInSilenceButIsRebuiltWhenStale() throws Exception {
        prepare("stale");
        String item;
        try (SluiceProcess first = start()) {
            item = holdOne();
            assertThat(first.err()).isEmpty();
        }
        List<Path> marks = markTaskFolders(Duration.ofHours(11));
        try (SluiceProcess second = start()) {
            assertThat(marks).isNotEmpty().allMatch(Files::exists);
            assertThat(second.err()).isEmpty();
        }
        markTaskFolders(Duration.ofHours(13));
        try (SluiceProcess third = start()) {
            assertThat(marks).noneMatch(Files::exists);
            HttpResponse<String> answer = await().atMost(SluiceProcess.PATIENCE)
                    .until(
                            () -> call("/" + item + "/decision", "{\"action\": \"reject\", \"decision_id\": \"d\"}"),
                            given -> given.statusCode() != 503);
            assertThat(answer.statusCode()).as(answer.body() + third.err()).isEqualTo(200);
        }
    }

    @Test
    void recordsOfAnotherFormatCloseTheQueueAndPauseRepair() throws Exception {
        prepare("future");
        try (SluiceProcess run = start()) {
            holdOne();
            sendInAnotherFormat("future.internal.queue", "{}");
            await().atMost(SluiceProcess.PATIENCE)
                    .until(() -> run.err().contains("future.internal.queue holds a record in format 99"));
            assertThat(call("", null).statusCode()).isEqualTo(503);
        }
        sendInAnotherFormat("future.internal.repair-switch", "running");
        SluiceProcess status = completed(home, "repair status" + cluster, 0);
        assertThat(status.out()).contains("is paused");
        assertThat(status.err()).contains("in format 99");
        SluiceProcess resume = completed(home, "repair resume" + cluster, 0);
        assertThat(resume.out()).contains("is not paused");
        assertThat(resume.err()).isEmpty();
    }

    private void prepare(String prefix) throws IOException {
        cluster = " --set topics.prefix=" + prefix + " --bootstrap-servers " + SharedBroker.bootstrapServers();
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/note")).resolve("v1.schema.json"),
                "{\"required\": [\"n\"]}");
        Files.writeString(home.resolve("in.jsonl"), """
                {"request_id": "held", "schema": {"name": "note", "version": 1}, "output": "{\\"m\\": 1}"}""");
    }

    private SluiceProcess start() throws IOException {
        SluiceProcess run = new SluiceProcess(
                home,
                "run --contracts contracts --data-dir data --set topics.partitions=1 --http-port " + port + cluster);
        try {
            run.awaitOutput("Sluice is ready");
        } catch (AssertionError | RuntimeException e) {
            run.close();
            throw e;
        }
        return run;
    }

    /** Gives its review id. */
    private String holdOne() throws Exception {
        completed(home, "publish in.jsonl" + cluster, 0);
        return await().atMost(SluiceProcess.PATIENCE)
                .until(() -> call("", null).body(), page -> page.contains("review_id"))
                .replaceFirst("(?s).*?\"review_id\":\\s*\"([^\"]+).*", "$1");
    }

    /** Gives each task's folder that age, and a file by which to tell whether it is kept. */
    private List<Path> markTaskFolders(Duration age) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("data/state"))) {
            List<Path> marks = files.filter(file -> file.endsWith("rocksdb"))
                    .map(stores -> stores.resolve("mark"))
                    .toList();
            for (Path mark : marks) {
                Files.writeString(mark, "");
                Files.setLastModifiedTime(
                        mark.getParent().getParent(),
                        FileTime.from(Instant.now().minus(age)));
            }
            return marks;
        }
    }

    private static void sendInAnotherFormat(String topic, String value) throws Exception {
        Map<String, Object> config = Map.of("bootstrap.servers", SharedBroker.bootstrapServers());
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            var record = new ProducerRecord<>(topic, 0, "repair", value);
            record.headers().add("sluice.format", new byte[] {99});
            producer.send(record).get();
        }
    }

    /** A POST if there is a body. */
    private HttpResponse<String> call(String path, String body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://" + Loopback.address(port) + "/api/reviews" + path))
                .timeout(SluiceProcess.PATIENCE);
        return HTTP.send(
                (body == null ? request : request.POST(BodyPublishers.ofString(body, UTF_8))).build(),
                BodyHandlers.ofString());
    }
}
