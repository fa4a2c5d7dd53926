package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.completed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.registry.ConfluentClient;
import dev.sluice.app.registry.TestRegistry;
import dev.sluice.app.registry.WireFormat;
import dev.sluice.topology.outcome.SluiceHeaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way in, with a real registry and values that Confluent's own client wrote. */
class RegistryInputIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NEWER_WRITER = """
            {"type": "record", "name": "Call", "namespace": "shop.llm", "fields": [
              {"name": "region", "type": "string", "default": "eu"},
              {"name": "output", "type": "string"},
              {"name": "context", "type": {"type": "map", "values": "int"}},
              {"name": "schema", "type": {"type": "record", "name": "Ref", "fields": [
                {"name": "version", "type": "int"}, {"name": "name", "type": ["null", "string"]}]}},
              {"name": "request_id", "type": "string"}]}""";

    @TempDir
    Path home;

    @AutoClose
    private TestRegistry registry;

    @AutoClose
    private KafkaProducer<String, byte[]> producer;

    @AutoClose
    private KafkaConsumer<String, byte[]> consumer;

    private final List<ConsumerRecord<String, byte[]>> seen = new ArrayList<>();
    private String prefix;
    private String flags;

    @BeforeEach
    void prepare() throws IOException {
        registry = new TestRegistry();
        write("note/v1.schema.json", "{\"type\": \"object\", \"required\": [\"n\"]}");
    }

    @Test
    void readsEveryFormatSideBySideAndReplaysFramedLetters() throws Exception {
        connect("framed");
        ConfluentClient confluent = registry.confluent();
        List<byte[]> avro = confluent.serialize(
                "framed.raw", "AVRO", NEWER_WRITER, event("avro", 1), event("header", 1), event("early", 2));
        List<byte[]> derived = confluent.serialize(
                "framed.derived",
                "AVRO",
                null,
                event("derived", 1),
                event("held", 1).replace("\\\"n", "\\\"m"));
        byte[] json = confluent
                .serialize("framed.json", "JSON", "{\"type\": \"object\", \"properties\": {}}", event("json", 1))
                .get(0);
        Files.writeString(home.resolve("in.jsonl"), event("published", 1));
        try (SluiceProcess run = start("contracts", " --set contract_grace=1s")) {
            send("raw", "avro", avro.get(0));
            byte[] whole = avro.get(1);
            Header id = new RecordHeader(WireFormat.HEADER, Arrays.copyOf(whole, 5));
            send("raw", "header", Arrays.copyOfRange(whole, 5, whole.length), id);
            send("raw", "early", avro.get(2));
            send("raw", "cut", Arrays.copyOf(whole, 12));
            send("raw", "derived", derived.get(0));
            send("raw", "held", derived.get(1));
            send("raw", "json", json);
            send("raw", "plain", event("plain", 1).getBytes(UTF_8));
            List<String> expected =
                    new ArrayList<>(List.of("early unknown_contract", "cut not_an_event", "held review"));
            for (int i = 0; i < 500; i++) {
                send("raw", "stranger", WireFormat.prefix(900_001));
                expected.add("stranger unknown_schema");
            }
            completed(home, "publish --avro in.jsonl" + flags, 0);
            List.of("avro", "header", "derived", "json", "plain", "published")
                    .forEach(key -> expected.add(key + " v1"));
            awaitOutcomes(expected);
            for (String key : List.of("avro", "header", "derived", "json", "published")) {
                assertThat(valueOf(key).get("context")).hasToString("{\"ticket\":7}");
                assertThat(valueOf(key).get("payload")).hasToString("{\"n\":\"é\"}");
            }
            assertThat(registry.requests())
                    .filteredOn("GET /schemas/ids/900001"::equals)
                    .hasSizeLessThan(50);
            assertThat(registry.client()
                            .latest("framed.raw-value")
                            .orElseThrow()
                            .schema()
                            .text())
                    .contains("RawEvent");

            String decision = """
                    {"review_id": %s, "action": "approve", "payload": {"n": 2}}""".formatted(valueOf("held").get("review_id"));
            send(
                    "review-decisions",
                    "any",
                    confluent
                            .serialize("framed.review-decisions", "AVRO", null, decision)
                            .get(0));
            expected.add("held v1");
            awaitOutcomes(expected);

            write("note/v2.schema.json", "{}");
            await().atMost(SluiceProcess.PATIENCE).until(() -> run.err().contains("Reloaded 2 contracts"));
            assertThat(completed(home, "replay dead-letters" + flags, 0).err())
                    .contains("1 delivered, 0 held, 501 still failing");
            expected.add("early v2");
            awaitOutcomes(expected);
            assertThat(run.err()).doesNotContain("ERROR");
        }
    }

    @Test
    void anOutageAndACrashCostNothing() throws Exception {
        connect("outage");
        ConfluentClient confluent = registry.confluent();
        List<byte[]> cached = confluent.serialize("outage.raw", "AVRO", NEWER_WRITER, event("a", 1), event("b", 1));
        byte[] other = confluent
                .serialize("outage.other", "AVRO", null, event("waits", 1))
                .get(0);
        String sameMember = " --set kafka.main.consumer.group.instance.id=one --set contract_grace=1s";
        try (SluiceProcess first = start("contracts", sameMember)) {
            send("raw", "a", cached.get(0));
            awaitOutcomes(List.of("a v1"));
            registry.stop();
            send("raw", "waits", other);
            send("raw", "stranger", WireFormat.prefix(900_002));
            send("raw", "b", cached.get(1));
            awaitOutcomes(List.of("a v1", "b v1"));
            await().atMost(SluiceProcess.PATIENCE).until(() -> first.err().contains("wait until it can be looked up"));
        }
        try (SluiceProcess second = start("contracts", sameMember + " --data-dir elsewhere")) {
            send("raw", "plain", event("plain", 1).getBytes(UTF_8));
            awaitOutcomes(List.of("a v1", "b v1", "plain v1"));
            registry.resume();
            awaitOutcomes(List.of("a v1", "b v1", "plain v1", "waits v1", "stranger unknown_schema"));
            assertThat(second.err()).doesNotContain("ERROR");
        }
    }

    @Test
    void whatWaitsTooLongBecomesADeadLetterThatCanBeReplayed() throws Exception {
        connect("overdue");
        byte[] framed = registry.confluent()
                .serialize("overdue.raw", "AVRO", null, event("framed", 1))
                .get(0);
        completed(home, "contract push --contracts contracts" + flags, 0);
        try (SluiceProcess run = start("registry", " --set contract_grace=1s --set schema_registry.max_wait=2s")) {
            registry.stop();
            await().atMost(SluiceProcess.PATIENCE).until(() -> run.err().contains("the last good version"));
            send("raw", "framed", framed);
            send("raw", "early", event("early", 2).getBytes(UTF_8));
            awaitOutcomes(List.of("framed registry_unavailable", "early unknown_contract"));
            registry.resume();
            completed(home, "replay dead-letters --cause registry_unavailable" + flags, 0);
            awaitOutcomes(List.of("framed registry_unavailable", "early unknown_contract", "framed v1"));
        }
    }

    @Test
    void contractsArriveFromTheRegistryWhileRunning() throws Exception {
        connect("pushed");
        String push = "contract push --contracts contracts" + flags;
        completed(home, push, 0);
        try (SluiceProcess run = start("registry", " --set contract_grace=1s --set schema_registry.refresh=1s")) {
            registry.stop();
            await().atMost(SluiceProcess.PATIENCE).until(() -> run.err().contains("the last good version"));
            send("raw", "early", event("early", 2).getBytes(UTF_8));
            send("raw", "old", event("old", 1).getBytes(UTF_8));
            awaitOutcomes(List.of("old v1"));

            write("note/v2.schema.json", "{}");
            write("note/v2.yaml", "rules: [{id: late, require: event.request_id != 'late', message: too late}]");
            completed(home, push.replace(registry.url(), registry.directUrl()), 0);
            registry.resume();
            awaitOutcomes(List.of("old v1", "early v2"));
            send("raw", "late", event("late", 2).getBytes(UTF_8));
            awaitOutcomes(List.of("old v1", "early v2", "late review"));

            int logged = run.err().length();
            write("note/v1.schema.json", "{\"type\": \"object\", \"required\": [\"n\", \"m\"]}");
            assertThat(completed(home, push, 0).out()).contains("registered as version 2");
            await().atMost(SluiceProcess.PATIENCE).until(() -> run.err().indexOf("Reloaded", logged) >= 0);
            send("raw", "stricter", event("stricter", 1).getBytes(UTF_8));
            awaitOutcomes(List.of("old v1", "early v2", "late review", "stricter review"));
        }
        Files.writeString(home.resolve("in.jsonl"), event("late", 2));
        assertThat(completed(home, "check --contracts registry in.jsonl" + flags, 0)
                        .out())
                .contains("too late");
    }

    private void connect(String name) throws IOException {
        prefix = name;
        String servers = SharedBroker.bootstrapServers();
        flags =
                " --set topics.prefix=%s --set bootstrap_servers=%s --set schema_registry.url=%s --set output.format=json"
                        .formatted(name, servers, registry.url());
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", servers), new StringSerializer(), new ByteArraySerializer());
        consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", servers,
                        "group.id", name + "-test",
                        "auto.offset.reset", "earliest",
                        "isolation.level", "read_committed",
                        "metadata.max.age.ms", "500"),
                new StringDeserializer(),
                new ByteArrayDeserializer());
        consumer.subscribe(Pattern.compile(name + "\\.(validated\\..*|review|dead-letter)"));
    }

    private SluiceProcess start(String contracts, String more) throws IOException {
        SluiceProcess run = new SluiceProcess(
                home,
                "run --contracts " + contracts + " --set topics.partitions=1 --http-port " + Loopback.freePort() + flags
                        + more);
        try {
            run.awaitOutput("Sluice is ready");
        } catch (AssertionError | RuntimeException e) {
            run.close();
            throw e;
        }
        return run;
    }

    private void send(String topic, String key, byte[] value, Header... headers) throws Exception {
        producer.send(new ProducerRecord<>(prefix + "." + topic, 0, key, value, List.of(headers)))
                .get();
    }

    /** Each is a key, and its cause or the end of its topic's name. */
    private void awaitOutcomes(List<String> expected) {
        await().atMost(SluiceProcess.PATIENCE).pollInSameThread().until(() -> {
            consumer.poll(Duration.ofMillis(100)).forEach(seen::add);
            return seen.size() >= expected.size();
        });
        assertThat(seen)
                .map(record -> record.key() + " "
                        + (record.topic().endsWith("dead-letter")
                                ? SluiceHeaders.text(record.headers(), SluiceHeaders.CAUSE)
                                : record.topic().replaceAll(".*\\.", "")))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private JsonNode valueOf(String key) throws IOException {
        return JSON.readTree(seen.stream()
                .filter(record -> record.key().equals(key))
                .findFirst()
                .orElseThrow()
                .value());
    }

    private void write(String path, String text) throws IOException {
        Path file = home.resolve("contracts").resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String event(String id, int version) {
        return """
                {"request_id": "%s", "schema": {"name": "note", "version": %d}, "output": "{\\"n\\": \\"é\\"}",\
                "context": {"ticket": 7}}""".formatted(id, version);
    }
}
