package dev.sluice.app.it;

import static dev.sluice.app.it.SluiceProcess.PATIENCE;
import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.settings.Settings;
import dev.sluice.topology.SluiceTopology;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sluice behind SASL, TLS and Kafka's authorizer, with the rights that the manual lists and no more. */
class SecureClusterIT {
    private static final Pattern MISSING = Pattern.compile("  (\\S+), partitions: (\\d+), \\{(.*?)}");

    @TempDir
    static Path home;

    private static SecureBroker broker;
    private static Cluster cluster;
    private static Admin admin;

    private final int port = Loopback.freePort();

    @BeforeAll
    static void start() throws Exception {
        broker = new SecureBroker(home);
        cluster = Cluster.at(broker.forAdministrators(), Settings.load(null, Map.of(), Map.of()));
        admin = cluster.admin();
        admin.createAcls(documentedAcls()).all().get();
        BadInputs.writeContracts(home.resolve("contracts"));
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    @Test
    void runsWithTheDocumentedRightsOnceItsTopicsAreMade() throws Exception {
        String config = broker.settingsOfSluice(SecureBroker.PASSWORD);
        String refusal = completed(home, run(config), 2).err();
        assertThat(create(refusal))
                .contains("sluice.raw", "sluice.validated.note.v1")
                .containsAll(SluiceTopology.changelogs(cluster.topics()).keySet());

        try (ScriptedProvider model =
                        new ScriptedProvider().answer(request -> ScriptedProvider.Response.reply("{\"note\": \"b\"}"));
                SluiceProcess sluice = new SluiceProcess(
                        home,
                        run(config)
                                + " --set repair.provider=openai --set repair.model=m --set repair.base_url=%s/v1 --set repair.api_key=%s"
                                        .formatted(model.address(), ScriptedProvider.KEY))) {
            sluice.awaitOutput("Sluice is ready");
            try (Outcomes outcomes = new Outcomes(cluster)) {
                outcomes.send("good", BadInputs.good("good").event());
                outcomes.send("yaml", BadInputs.note("yaml", "note: b", "").event());
                outcomes.send("held", BadInputs.note("held", "", "").event());
                outcomes.send("junk", new byte[1]);
                assertThat(outcomes.until(4, sluice))
                        .isEqualTo(Map.of(
                                "good", "clean", "yaml", "model_repair", "held", "empty", "junk", "not_an_event"));
            }
            String id = call("/api/reviews", null).body().replaceAll("(?s).*?\"review_id\": ?\"([^\"]+)\".*", "$1");
            assertThat(call("/api/reviews/" + id + "/decision", "{\"action\": \"reject\"}")
                            .statusCode())
                    .isEqualTo(200);
            await().atMost(PATIENCE).until(() -> call("/metrics", null).body().contains("_lag"));
            assertThat(sluice.err()).doesNotContainIgnoringCase("authoriz");

            Files.writeString(home.resolve("contracts/note/v2.schema.json"), "{}");
            await().atMost(PATIENCE).until(() -> sluice.err().contains("could not create"));
            assertThat(sluice.err()).doesNotContain("Reloaded");
            assertThat(create(sluice.err())).containsExactly("sluice.validated.note.v2");
            await().atMost(PATIENCE).until(() -> sluice.err().contains("Reloaded"));
            sluice.stop();
            assertThat(refusal + sluice.out() + sluice.err())
                    .doesNotContain("ERROR", SecureBroker.PASSWORD, SecureBroker.STORE_PASSWORD, ScriptedProvider.KEY);
        }
    }

    @Test
    void namesAFailedSignInWithoutItsSecret() throws Exception {
        assertThat(completed(home, run(broker.settingsOfSluice("mistyped-secret")), 2)
                        .err())
                .contains("Authentication failed")
                .doesNotContain("mistyped", SecureBroker.STORE_PASSWORD);
        assertThat(completed(home, run(broker.settingsOfSluice("cut\" mistyped-secret \"short")), 2)
                        .err())
                .contains("not a valid JAAS line")
                .doesNotContain("mistyped");
    }

    private String run(String config) {
        return "run --contracts contracts --set topics.partitions=1 --http-port " + port + " --config " + config;
    }

    /** As an administrator would, from nothing but the message. */
    private static List<String> create(String refusal) throws Exception {
        List<NewTopic> topics = MISSING.matcher(refusal)
                .results()
                .map(topic -> new NewTopic(topic.group(1), Integer.parseInt(topic.group(2)), (short) 1)
                        .configs(Stream.of(topic.group(3).split(", "))
                                .map(setting -> setting.split("="))
                                .collect(Collectors.toMap(setting -> setting[0], setting -> setting[1]))))
                .toList();
        admin.createTopics(topics).all().get();
        return topics.stream().map(NewTopic::name).toList();
    }

    private static List<AclBinding> documentedAcls() throws IOException {
        List<AclBinding> acls = new ArrayList<>();
        Pattern.compile("\\| (\\w+) \\| (Prefixed|Literal) \\| `(.+)` \\| (.+) \\|")
                .matcher(Files.readString(Path.of("../docs/security.md")))
                .results()
                .forEach(row -> {
                    var resource = new ResourcePattern(
                            ResourceType.fromString(constant(row.group(1))),
                            row.group(3),
                            row.group(2).equals("Literal") ? PatternType.LITERAL : PatternType.PREFIXED);
                    for (String name : row.group(4).split(", ", -1)) {
                        AclOperation operation = AclOperation.fromString(constant(name));
                        acls.add(new AclBinding(
                                resource,
                                new AccessControlEntry("User:sluice", "*", operation, AclPermissionType.ALLOW)));
                    }
                });
        return acls;
    }

    private static String constant(String name) {
        return name.replaceAll("(?<=.)(?=[A-Z])", "_");
    }

    private HttpResponse<String> call(String path, String body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create("http://" + Loopback.address(port) + path));
        if (body != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(body));
        }
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
