package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;

/** A real Prometheus on loopback with the shipped configuration, but for its targets, its token and its pace. */
final class Prometheus implements AutoCloseable {
    static final Path DEPLOY = Path.of("../deploy").toAbsolutePath();

    private static final ObjectMapper JSON = new ObjectMapper();

    private final String address = Loopback.address(Loopback.freePort());
    private final Process process;

    Prometheus(Path program, Path folder, List<String> targets, String token) throws IOException {
        String shipped = Files.readString(DEPLOY.resolve("prometheus/prometheus.yml"));
        String config = shipped.replace("[\"127.0.0.1:8080\"]", JSON.writeValueAsString(targets))
                .replace("15s", "1s")
                .replace("# authorization:", "authorization:");
        assertThat(new YAMLMapper().readTree(config).findValues("targets"))
                .containsExactly(JSON.<JsonNode>valueToTree(targets));
        Files.writeString(Files.createDirectories(folder).resolve("prometheus.yml"), config);
        Files.writeString(folder.resolve("sluice.token"), token + "\n");
        Files.copy(DEPLOY.resolve("prometheus/alerts.yml"), folder.resolve("alerts.yml"));
        process = new ProcessBuilder(
                        program.toString(),
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=" + address,
                        "--log.level=warn")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target/prometheus.log").toFile())
                .start();
    }

    /** The rules as shipped. */
    static JsonNode rules() throws IOException {
        return new YAMLMapper()
                .readTree(DEPLOY.resolve("prometheus/alerts.yml").toFile())
                .at("/groups/0/rules");
    }

    /** The value of each series that the query gives now. */
    List<Double> values(String query) throws IOException {
        JsonNode result = get("query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8));
        return StreamSupport.stream(result.get("result").spliterator(), false)
                .map(series -> Double.valueOf(series.at("/value/1").asText().replace("Inf", "Infinity")))
                .toList();
    }

    /** The {@code data} of an answer of the API. */
    JsonNode get(String path) throws IOException {
        var connection =
                URI.create("http://" + address + "/api/v1/" + path).toURL().openConnection(Proxy.NO_PROXY);
        try (InputStream answer = connection.getInputStream()) {
            return JSON.readTree(answer).get("data");
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
