package dev.sluice.app.replay;

import dev.sluice.app.client.Connection;
import dev.sluice.app.client.Feed;
import dev.sluice.app.client.Follower;
import dev.sluice.app.client.Sighting;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.registry.FramedInput;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.review.ArbiterLine;
import dev.sluice.app.settings.Settings;
import dev.sluice.events.RawEvent;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.InputDecoder.Decoded;
import dev.sluice.topology.config.InputDecoder.Json;
import dev.sluice.topology.config.InputDecoder.Refused;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.outcome.SluiceHeaders;
import dev.sluice.topology.queue.QueueRecords;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Sends the dead letters that match to the arbiter, which alone knows whether one has been replayed. */
final class LetterReplay {
    private LetterReplay() {}

    static void run(Settings settings, ReplayCommand options, Report report) throws InterruptedException {
        LetterFilter filter = new LetterFilter(options.filters, System.currentTimeMillis());
        Cluster cluster = Connection.to(settings);
        try (SchemaRegistry registry = SchemaRegistry.from(cluster.settings()).orElse(null);
                FramedInput input = new FramedInput(Optional.ofNullable(registry), Duration.ZERO);
                ArbiterLine arbiter = ArbiterLine.start(cluster);
                Follower letters = new Follower(cluster, Set.of(Feed.DEAD_LETTER), filter.since())) {
            while (!letters.caughtUp()) {
                List<ConsumerRecord<byte[], byte[]>> batch = letters.poll().stream()
                        .map(Sighting::record)
                        .filter(filter::matches)
                        .flatMap(letter -> inPlainJson(letter, input, filter, report).stream())
                        .toList();
                replay(arbiter, cluster.topics(), batch, options.dryRun, report);
            }
        }
    }

    /** The arbiter may not wait for a registry, so a framed letter is read here. Empty if it is not to be sent. */
    private static Optional<ConsumerRecord<byte[], byte[]>> inPlainJson(
            ConsumerRecord<byte[], byte[]> letter, FramedInput input, LetterFilter filter, Report report) {
        Decoded decoded = letter.value() == null || letter.headers().lastHeader(SluiceHeaders.SHORTENED) != null
                ? new Json(letter.value(), null)
                : input.decodeNow(letter.value(), letter.headers(), RawEvent.getClassSchema());
        if (decoded instanceof Refused refused) {
            if (filter.matchesEvent(null)) {
                report.fail(requestId(letter), place(letter), refused.message());
            }
            return Optional.empty();
        }
        byte[] json = ((Json) decoded).json();
        return Optional.of(new ConsumerRecord<>(
                        letter.topic(),
                        letter.partition(),
                        letter.offset(),
                        letter.timestamp(),
                        letter.timestampType(),
                        ConsumerRecord.NULL_SIZE,
                        ConsumerRecord.NULL_SIZE,
                        letter.key(),
                        json,
                        letter.headers(),
                        letter.leaderEpoch()))
                .filter(plain -> filter.matchesEvent(json));
    }

    private static void replay(
            ArbiterLine arbiter,
            Topics topics,
            List<ConsumerRecord<byte[], byte[]>> batch,
            boolean dryRun,
            Report report)
            throws InterruptedException {
        Map<String, ProducerRecord<byte[], byte[]>> commands = new LinkedHashMap<>();
        Map<String, ConsumerRecord<byte[], byte[]>> sent = new LinkedHashMap<>();
        for (ConsumerRecord<byte[], byte[]> letter : batch) {
            String id = UUID.randomUUID().toString();
            var command = QueueRecords.replay(topics, letter, id, System.getProperty("user.name"), dryRun);
            if (command == null) {
                report.skip(requestId(letter), place(letter), "it does not hold a whole input");
            } else {
                commands.put(id, command);
                sent.put(id, letter);
            }
        }
        Map<String, VerdictEvent> verdicts = arbiter.ask(commands);
        sent.forEach((id, letter) -> report.add(requestId(letter), place(letter), verdicts.get(id)));
    }

    private static @Nullable String requestId(ConsumerRecord<byte[], byte[]> letter) {
        return SluiceHeaders.text(letter.headers(), SluiceHeaders.REQUEST_ID);
    }

    private static String place(ConsumerRecord<byte[], byte[]> letter) {
        return letter.topic() + ", partition " + letter.partition() + ", offset " + letter.offset();
    }
}
