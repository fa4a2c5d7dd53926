package dev.sluice.app.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One test's way to a real Apicurio registry, which all integration tests share and keep apart by subject. It is a
 * proxy, so that a test can have an outage of its own.
 */
public final class TestRegistry implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static String shared;

    private final String target = shared();
    private final int port = Loopback.freePort();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final SchemaRegistry client = SchemaRegistry.from(
                    Settings.load(null, Map.of("SLUICE_SCHEMA_REGISTRY_URL", target), Map.of()))
            .orElseThrow();
    private HttpServer proxy;

    public TestRegistry() throws IOException {
        resume();
    }

    public String url() {
        return "http://" + Loopback.address(port);
    }

    /** Goes around the proxy, and so works during an outage. */
    public SchemaRegistry client() {
        return client;
    }

    /** The address behind the proxy. */
    public String directUrl() {
        return target;
    }

    /** Goes around the proxy too. */
    public ConfluentClient confluent() throws IOException, InterruptedException {
        return new ConfluentClient(target);
    }

    /** What passed the proxy, such as {@code GET /schemas/ids/7}. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** Connections are refused until {@link #resume}. */
    public void stop() {
        proxy.stop(0);
    }

    public void resume() throws IOException {
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(Loopback.HOST)[0], port), 0);
        proxy.createContext("/", this::forward);
        proxy.start();
    }

    @Override
    public void close() {
        stop();
        client.close();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            byte[] body = exchange.getRequestBody().readAllBytes();
            HttpResponse<byte[]> response = HTTP.send(
                    HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI()))
                            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
                            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofByteArray());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(response.statusCode(), response.body().length);
            exchange.getResponseBody().write(response.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static synchronized String shared() throws IOException {
        if (shared == null) {
            int port = Loopback.freePort();
            Path log = Path.of("target/registry.log");
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-Dquarkus.http.host=" + Loopback.HOST,
                            "-Dquarkus.http.port=" + port,
                            "-jar",
                            "target/registry/apicurio-registry-app-2.3.1.Final-runner.jar")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Files.readString(log).contains("Listening on") || !process.isAlive());
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            shared = "http://" + Loopback.address(port) + "/apis/ccompat/v6";
        }
        return shared;
    }
}
