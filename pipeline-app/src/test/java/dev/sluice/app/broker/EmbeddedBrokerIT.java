package dev.sluice.app.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerIT {
    @Test
    void finishesACommitThatACrashCutShort(@TempDir Path data) throws Exception {
        int port = Loopback.freePort();
        Cluster cluster = Cluster.at(Loopback.address(port), Settings.load(null, Map.of(), Map.of()));
        try (var unused = EmbeddedBroker.start(data, port);
                var admin = cluster.admin();
                var producer = cluster.producer(Map.of("transactional.id", "one"))) {
            Cluster.await(
                    admin.createTopics(List.of(new NewTopic("t", 1, (short) 1))).all());
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("t", new byte[1])).get();
            producer.commitTransaction();
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> Cluster.await(admin.describeTransactions(List.of("one"))
                                            .description("one"))
                                    .state()
                            == TransactionState.COMPLETE_COMMIT);
        }
        // The commit is then decided, but its marker is not written and its end is not noted.
        dropLastBatch(data.resolve("t-0"));
        dropLastBatch(data.resolve("__transaction_state-0"));
        for (String note :
                List.of(".kafka_cleanshutdown", "recovery-point-offset-checkpoint", "replication-offset-checkpoint")) {
            Files.deleteIfExists(data.resolve(note));
        }

        try (var unused = EmbeddedBroker.start(data, port);
                var consumer = cluster.consumer()) {
            consumer.assign(List.of(new TopicPartition("t", 0)));
            await().pollInSameThread()
                    .atMost(Duration.ofSeconds(20))
                    .untilAsserted(() ->
                            assertThat(consumer.poll(Duration.ofMillis(200))).hasSize(1));
        }
    }

    private static void dropLastBatch(Path partition) throws IOException {
        Path log = partition.resolve("00000000000000000000.log");
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(log));
        int last = 0;
        // A batch starts with its offset and the length of its rest.
        for (int at = 0; at < bytes.limit(); at += Long.BYTES + Integer.BYTES + bytes.getInt(at + Long.BYTES)) {
            last = at;
        }
        Files.write(log, Arrays.copyOf(bytes.array(), last));
        try (var derived = Files.newDirectoryStream(partition, "*{index,snapshot}")) {
            for (Path file : derived) {
                Files.delete(file);
            }
        }
    }
}
