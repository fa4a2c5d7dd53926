package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.runtime.StreamsSettings;
import dev.sluice.app.runtime.TopicSetup;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contracts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicsIT {
    @TempDir
    Path home;

    @Test
    void theManualListsEachTopicAndHowItIsKept() throws Exception {
        Cluster cluster = cluster("listed");
        Map<String, String> documented = new TreeMap<>();
        Pattern.compile("(?m)^\\| `sluice([.-].+?)` \\| .+ \\| (1|N) \\| (.+) \\|$")
                .matcher(Files.readString(Path.of("../docs/topics.md")))
                .results()
                .forEach(row -> documented.put(
                        "listed" + row.group(1).replace("<name>.<version>", "note.v1"),
                        row.group(2) + " " + row.group(3)));
        TopicSetup.ensure(cluster, contracts());
        try (Admin admin = cluster.admin()) {
            await().ignoreExceptions()
                    .untilAsserted(() -> assertThat(created(admin)).isEqualTo(documented));
        }
        assertThat(StreamsSettings.of(cluster, home, Map.of()).getProducerConfigs("id"))
                .containsEntry("acks", "all");
    }

    @Test
    void aChangelogTakesTheLargestRecordThatIsAllowed() throws Exception {
        Cluster cluster = Cluster.at(
                SharedBroker.bootstrapServers(),
                Settings.load(null, Map.of(), Map.of("topics.prefix", "wide", "topics.max_record_bytes", "20000000")));
        TopicSetup.ensure(cluster, contracts());
        try (var producer = cluster.producer()) {
            var large = new ProducerRecord<>("wide-queue-items-changelog", new byte[1], new byte[18_000_000]);
            assertThat(producer.send(large).get().offset()).isZero();
        }
    }

    @Test
    void refusesTopicsThatWouldLoseRecords() throws Exception {
        Cluster cluster = cluster("lossy");
        create(cluster, "lossy-queue-items-changelog", Map.of());
        create(cluster, "lossy.internal.queue", Map.of("cleanup.policy", "compact,delete"));
        create(cluster, "lossy.internal.arbiter", Map.of("cleanup.policy", "compact"));
        create(cluster, "lossy-repair-waiting-changelog", Map.of("retention.ms", "-1"));

        assertThatThrownBy(() -> TopicSetup.ensure(cluster, contracts()))
                .hasMessageContainingAll(
                        "lossy-queue-items-changelog deletes old records",
                        "lossy.internal.queue deletes old records",
                        "lossy.internal.arbiter keeps only the last")
                .hasMessageNotContaining("repair-waiting");
    }

    @Test
    void warnsOfAShortRetention() throws Exception {
        Cluster cluster = cluster("brief");
        create(cluster, "brief.review", Map.of());
        create(cluster, "brief.rejected", Map.of("retention.ms", "-1"));
        PrintStream err = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            TopicSetup.ensure(cluster, contracts());
        } finally {
            System.setErr(err);
        }
        assertThat(log.toString(StandardCharsets.UTF_8))
                .contains("brief.review drops records earlier than it should: set retention.ms=-1")
                .doesNotContain("brief.rejected drops");
    }

    private static Map<String, String> created(Admin admin) throws Exception {
        Map<String, String> created = new TreeMap<>();
        List<String> names = admin.listTopics().names().get().stream()
                .filter(name -> name.startsWith("listed"))
                .toList();
        for (var topic : admin.describeTopics(names).allTopicNames().get().values()) {
            var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
            Config config = admin.describeConfigs(List.of(resource)).all().get().get(resource);
            created.put(topic.name(), (topic.partitions().size() == 1 ? "1 " : "N ") + kept(config));
        }
        return created;
    }

    private static String kept(Config config) {
        String policy = config.get("cleanup.policy").value();
        ConfigEntry time = config.get("retention.ms");
        long size = Long.parseLong(config.get("retention.bytes").value());
        long days = Duration.ofMillis(Long.parseLong(time.value())).toDays();
        String span =
                time.isDefault() ? "broker's default" : days == 0 ? "for ever" : days == 1 ? "1 day" : days + " days";
        return policy.equals("compact")
                ? "compacted"
                : (policy.contains("compact") ? "compacted, " : "")
                        + span
                        + (size < 0 ? "" : ", up to " + (size >> 20) + " MiB");
    }

    private static void create(Cluster cluster, String name, Map<String, String> config) throws Exception {
        try (Admin admin = cluster.admin()) {
            admin.createTopics(List.of(new NewTopic(name, 4, (short) 1).configs(config)))
                    .all()
                    .get();
            await().until(() -> admin.listTopics().names().get().contains(name));
        }
    }

    private static Cluster cluster(String prefix) throws IOException {
        return Cluster.at(
                SharedBroker.bootstrapServers(), Settings.load(null, Map.of(), Map.of("topics.prefix", prefix)));
    }

    private Contracts contracts() throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("note")).resolve("v1.schema.json"), "{}");
        return ContractSource.folder(home).load();
    }
}
