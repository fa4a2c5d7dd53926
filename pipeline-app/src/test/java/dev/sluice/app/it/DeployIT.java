package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.registry.TestRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** Runs the unpacked package, also with what the deployment files give it. Only addresses and paths are replaced. */
class DeployIT {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Stands for a container's root. */
    @TempDir
    static Path root;

    private static Path launcher;

    private final int port = Loopback.freePort();

    @BeforeAll
    static void unpack() throws Exception {
        Path installed = Files.createDirectories(root.resolve("my opt/sluice"));
        try (Stream<Path> built = Files.list(Path.of("target"))) {
            Path archive = built.filter(file -> file.toString().endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            run(Map.of(), "tar", "-xzf", archive.toAbsolutePath(), "-C", installed, "--strip-components=1");
        }
        launcher = Files.createSymbolicLink(root.resolve("sluice"), installed.resolve("bin/sluice"));
    }

    @Test
    void runsTheQuickStartOfTheReadme() throws Exception {
        String readme = Files.readString(PROJECT.resolve("README.md"));
        String check = Pattern.compile("(?s)```sh\n(echo .*?)```")
                .matcher(readme)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Files.createSymbolicLink(root.resolve("schemas"), root.resolve("my opt/sluice/schemas"));

        assertThat(run(Map.of(), "bash", "-c", check))
                .contains("{\"summary\":\"Fine.\",\"risk_level\":\"low\",\"issues\":[]}");
        assertThat(run(Map.of(), launcher, "--version")).containsPattern("\\d+\\.\\d+\\.\\d+");
        assertThat(run(Map.of(), "bash", "-c", "source <(./sluice completion) && complete -p sluice"))
                .contains("sluice");
        assertThat(readme).contains("./sluice dev --demo");
        try (SluiceProcess dev =
                start(Map.of(), launcher, "dev", "--demo", "--http-port", port, "--kafka-port", Loopback.freePort())) {
            dev.awaitOutput("rule_repair");
            assertThat(get("/", null).body()).contains("<title>");
        }
    }

    @Test
    void runsTheFirstContractOfTheManual() throws Exception {
        List<String> steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(PROJECT.resolve("docs/first-contract.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(steps).hasSize(5);
        Map<String, String> path = Map.of("PATH", root + ":" + System.getenv("PATH"), "SLUICE_DATA_DIR", "first");

        run(path, "bash", "-ec", steps.get(0));
        assertThat(run(path, "bash", "-ec", steps.get(1)))
                .contains("by the route rule_repair", "for the reason schema");
        String ports = " --http-port " + port + " --kafka-port " + Loopback.freePort();
        try (SluiceProcess dev =
                start(path, "bash", "-c", "exec " + steps.get(2).strip() + ports)) {
            dev.awaitOutput("Sluice is ready");
            run(path, "bash", "-ec", steps.get(3));
            await().atMost(SluiceProcess.PATIENCE)
                    .until(() -> get("/api/reviews", null).body().contains("vague.txt"));
            assertThat(run(path, "bash", "-ec", steps.get(4)))
                    .contains("\"refund\":12.50", "\"route\":\"rule_repair\"", "\"route\":\"review\"");
        }
    }

    @Test
    void startsAsComposeStartsIt() throws Exception {
        Path compose = Programs.find("docker-compose", "docker-compose");
        JsonNode services = JSON.readTree(run(
                        Map.of(), compose, "-f", PROJECT.resolve("docker-compose.yml"), "config", "--format", "json"))
                .get("services");
        assertThat(services.findValuesAsText("host_ip"))
                .hasSameSizeAs(services.findValues("published"))
                .containsOnly("127.0.0.1");
        assertThat(services.findParents("type"))
                .filteredOn(volume -> volume.get("type").asText().equals("bind"))
                .isNotEmpty()
                .allSatisfy(volume ->
                        assertThat(Path.of(volume.get("source").asText())).exists());

        Path tokens = Files.createDirectories(root.resolve("run/sluice"));
        run(Map.of(), PROJECT.resolve("deploy/compose/make-tokens"), tokens);
        String broker = SharedBroker.bootstrapServers();
        try (TestRegistry registry = new TestRegistry()) {
            UnaryOperator<String> here = text ->
                    local(text).replace("kafka:29092", broker).replace("http://schema-registry:8081", registry.url());
            Map<String, String> environment = ofImage("compose");
            services.at("/sluice/environment")
                    .forEachEntry((name, value) -> environment.put(name, here.apply(value.asText())));
            try (SluiceProcess sluice = start(environment, command(services.at("/sluice/command")))) {
                sluice.awaitOutput("rule_repair");
                awaitHealthy(environment);
                assertThat(get("/api/reviews", null).statusCode()).isEqualTo(401);
                assertThat(get("/api/reviews", Files.readString(tokens.resolve("operator.token")))
                                .statusCode())
                        .isEqualTo(200);
                assertThat(get("/metrics", Files.readString(tokens.resolve("monitor.token")))
                                .statusCode())
                        .isEqualTo(200);
            }
        }
    }

    @Test
    void startsAsHelmStartsIt() throws Exception {
        Path helm = Programs.find("kubernetes-helm", "helm");
        Path chart = PROJECT.resolve("deploy/helm/sluice");
        run(Map.of(), helm, "lint", "--strict", chart);
        Map<String, JsonNode> byKind = new HashMap<>();
        new Yaml()
                .loadAll(run(
                        Map.of(),
                        helm,
                        "template",
                        "trial",
                        chart,
                        "--set",
                        "autoscaling.enabled=true,secrets={keys}",
                        "--set",
                        "settings.bootstrap_servers=" + SharedBroker.bootstrapServers()))
                .forEach(document -> {
                    JsonNode resource = JSON.valueToTree(document);
                    byKind.put(resource.get("kind").asText(), resource);
                });
        assertThat(byKind)
                .containsOnlyKeys("ConfigMap", "Service", "StatefulSet", "PodDisruptionBudget", "ScaledObject");

        JsonNode container = byKind.get("StatefulSet").at("/spec/template/spec/containers/0");
        Map<String, Path> mounts = new HashMap<>();
        for (JsonNode mount : container.get("volumeMounts")) {
            mounts.put(
                    mount.get("name").asText(),
                    Path.of(local(mount.get("mountPath").asText())));
        }
        Files.writeString(
                Files.createDirectories(mounts.get("settings")).resolve("sluice.yaml"),
                local(byKind.get("ConfigMap").at("/data/sluice.yaml").asText()));
        Files.createDirectories(mounts.get("contract-0").getParent());
        Files.createSymbolicLink(mounts.get("contract-0"), PROJECT.resolve("schemas/contracts/code_review"));
        Map<String, String> environment = ofImage("helm");
        container
                .get("env")
                .forEach(variable -> environment.put(
                        variable.get("name").asText(),
                        local(variable.path("value").asText("trial-sluice-0"))));

        assertThat(environment.put("SLUICE_HTTP_PORT", "" + port))
                .isEqualTo(container.at("/ports/0/containerPort").asText());

        try (SluiceProcess sluice = start(environment, command(container.get("args")))) {
            sluice.awaitOutput("Sluice is ready");
            awaitHealthy(environment);
            for (JsonNode probe : container.findValues("httpGet")) {
                assertThat(get(probe.get("path").asText(), null).statusCode()).isEqualTo(200);
            }
            assertThat(sluice.err()).doesNotContain("is not a setting");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "repair.api_key, 1",
        "access.tokens, 1",
        "kafka.ssl.key.password, 1",
        "repair.daily_tokens, 0",
        "schema_registry.token_file, 0"
    })
    void theChartKeepsSecretsOutOfItsConfigMap(String setting, int exitCode) throws Exception {
        Path helm = Programs.find("kubernetes-helm", "helm");
        try (SluiceProcess template = start(
                Map.of(),
                helm,
                "template",
                PROJECT.resolve("deploy/helm/sluice"),
                "--set",
                "settings." + setting + "=1234567")) {
            assertThat(template.awaitExit()).as(template.err()).isEqualTo(exitCode);
            assertThat(template.err()).doesNotContain("1234567");
        }
    }

    private Map<String, String> ofImage(String prefix) throws IOException {
        Map<String, String> environment =
                new HashMap<>(Map.of("SLUICE_HTTP_PORT", "" + port, "SLUICE_TOPICS_PREFIX", prefix));
        Pattern.compile("(SLUICE_\\w+|JAVA_OPTS)=(?:\"(.*)\"|(\\S+))")
                .matcher(Files.readString(PROJECT.resolve("deploy/Dockerfile")))
                .results()
                .forEach(variable ->
                        environment.put(variable.group(1), local(variable.group(variable.group(2) == null ? 3 : 2))));
        return environment;
    }

    private static String local(String text) {
        return text.replace("0.0.0.0", Loopback.HOST)
                .replace("/opt/sluice", "/my opt/sluice")
                .replaceAll("(/my opt|/var/lib|/run|/etc)/sluice", root + "$0");
    }

    private static Object[] command(JsonNode arguments) {
        List<Object> command = new ArrayList<>(List.of(launcher));
        arguments.forEach(argument -> command.add(local(argument.asText())));
        return command.toArray();
    }

    private static void awaitHealthy(Map<String, String> environment) {
        await().atMost(SluiceProcess.PATIENCE)
                .untilAsserted(() -> run(environment, PROJECT.resolve("deploy/healthcheck")));
    }

    private HttpResponse<String> get(String path, String token) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + Loopback.address(port) + path));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static SluiceProcess start(Map<String, String> environment, Object... command) throws IOException {
        Map<String, String> all = new HashMap<>(environment);
        all.put("HOME", root.toString());
        all.put("XDG_CACHE_HOME", root.resolve(".cache").toString());
        all.put("JAVA_HOME", System.getProperty("java.home"));
        all.merge("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Duser.home=" + root, (given, ours) -> given + " " + ours);
        return new SluiceProcess(root, Stream.of(command).map(Object::toString).toList(), all);
    }

    private static String run(Map<String, String> environment, Object... command) throws Exception {
        try (SluiceProcess process = start(environment, command)) {
            assertThat(process.awaitExit()).as(process.err()).isZero();
            return process.out();
        }
    }
}
