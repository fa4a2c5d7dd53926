package dev.sluice.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.decision.Action;
import dev.sluice.topology.queue.QueueRecords;
import dev.sluice.topology.repair.RepairOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A topology with one contract that a test may change, and the moves of a producer and a reviewer. */
abstract class QueueFixture {
    static final Topics TOPICS = new Topics("sluice");
    static final String VALIDATED = "sluice.validated.note.v1";
    static final String STRICT =
            "{\"type\": \"object\", \"required\": [\"n\"], \"properties\": {\"n\": {\"maximum\": 9}}}";
    static final String RELAXED = "{\"type\": \"object\", \"required\": [\"n\"]}";
    static final String NO_MODEL = "repair: {by_model: none}\n";
    static final String BY_MODEL = "repair: {by_model: regenerate}";
    static final String REQUEST = "[{\"role\":\"user\",\"content\":\"ask\"}]";
    static final String HIGH = "{\"n\":10}";
    static final String GOOD = "{\"n\":1}";
    static final int MAX_BYTES = 524_288;

    Driver driver;
    private Contracts contracts;
    private int decisions;

    @BeforeEach
    void start(@TempDir Path state) {
        contract(STRICT, NO_MODEL);
        driver = new Driver(
                new TopologyOptions(
                        TOPICS,
                        () -> contracts,
                        Duration.ZERO,
                        OutputEncoder.PLAIN_JSON,
                        MAX_BYTES,
                        new TopologyOptions.Windows(Duration.ofHours(1), Duration.ofHours(1), 10),
                        new TopologyOptions.Repairs(true, Duration.ofMinutes(2), Duration.ofDays(7)),
                        new TopologyOptions.Queue(
                                Driver.QUEUE.claim(),
                                Driver.QUEUE.retention(),
                                Driver.QUEUE.auditRetention(),
                                request -> true)),
                state,
                Instant.parse("2030-05-01T10:00:10Z"));
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    void contract(String schema, String policy) {
        contracts = Contracts.load(SchemaSources.of(
                Map.of("note/v1.schema.json", schema.getBytes(UTF_8), "note/v1.yaml", policy.getBytes(UTF_8))));
    }

    void dropContract() {
        contracts = Contracts.of(List.of());
    }

    void send(String requestId, String output, String context) {
        RawEvent event = new RawEvent();
        event.setRequestId(requestId);
        event.setSchema$(new SchemaRef("note", "v1"));
        event.setOutput(output);
        event.setContext(context);
        event.setRequest(REQUEST);
        Headers headers = new RecordHeaders().add("traceparent", "t".getBytes(UTF_8));
        driver.send(TOPICS.raw(), new TestRecord<>("key", PlainJson.write(event), headers, driver.now()));
    }

    /** Gives the id of the item. */
    String hold(String output) {
        send("a", output, "1");
        return latestItem().getReviewId();
    }

    QueueItem latestItem() {
        return QueueRecords.item(
                assertThat(driver.read(TOPICS.queue())).last().actual().value());
    }

    String decide(String reviewId, Action action, String user, String payload) {
        return ask(new DecisionEvent(reviewId, action.code(), "d" + decisions++, user, "why", payload));
    }

    String ask(DecisionEvent decision) {
        return ask(QueueRecords.command(TOPICS, decision));
    }

    String ask(ProducerRecord<byte[], byte[]> command) {
        driver.send(command.topic(), new TestRecord<>(new String(command.key(), UTF_8), command.value(), driver.now()));
        return verdict();
    }

    /** The result, followed by the first error's code or else the status. */
    String verdict() {
        VerdictEvent verdict = assertThat(driver.read(TOPICS.verdicts(), VerdictEvent.class))
                .singleElement()
                .actual();
        return verdict.getResult() + " "
                + (verdict.getErrors().isEmpty()
                        ? verdict.getStatus()
                        : verdict.getErrors().get(0).getCode());
    }

    List<ValidatedEvent> delivered() {
        return driver.read(VALIDATED, ValidatedEvent.class);
    }

    /** Answers the one call that has been asked for. */
    void complete(Completion completion) {
        var request =
                assertThat(driver.read(TOPICS.repairRequests())).singleElement().actual();
        byte[] result =
                RepairOrder.read(TOPICS.repairRequests(), request.value()).answer(completion, MAX_BYTES);
        driver.send(TOPICS.arbiter(), new TestRecord<>(request.key(), result, driver.now()));
    }

    static Completion reply(String text) {
        return new Completion.Reply(new Answer(text, Finish.FINISHED), "mender", 1L, 1L, 1);
    }

    <V> V fromTheInput(String topic, Function<byte[], V> reader) {
        var record = assertThat(driver.read(topic)).singleElement().actual();
        assertThat(record.key()).isEqualTo("key");
        assertThat(record.headers()).extracting(header -> header.key()).containsExactly("traceparent");
        return reader.apply(record.value());
    }
}
