package dev.sluice.benchmarks;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** An OpenAI chat endpoint on loopback that gives one fixed answer, late. */
final class SlowProvider implements AutoCloseable {
    private static final String MODEL = "slow-model";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final HttpServer server;

    SlowProvider(String answer, Duration delay) throws IOException {
        byte[] body = completion(answer);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(Loopback.HOST)[0], 0), 1_024);
        server.createContext("/v1/chat/completions", exchange -> reply(exchange, body, delay));
        server.setExecutor(threads);
        server.start();
    }

    /** The variables that point Sluice at it. */
    Map<String, String> environment() {
        String url = "http://" + Loopback.address(server.getAddress().getPort()) + "/v1";
        return Map.of(
                "SLUICE_REPAIR_PROVIDER",
                "openai",
                "SLUICE_REPAIR_BASE_URL",
                url,
                "SLUICE_REPAIR_MODEL",
                MODEL,
                "SLUICE_REPAIR_API_KEY",
                "not-a-real-key");
    }

    int inFlight() {
        return inFlight.get();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void reply(HttpExchange exchange, byte[] body, Duration delay) throws IOException {
        inFlight.incrementAndGet();
        try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            Thread.sleep(delay.toMillis());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            inFlight.decrementAndGet();
        }
    }

    private static byte[] completion(String answer) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        body.put("id", "chatcmpl-1").put("object", "chat.completion").put("model", MODEL);
        ObjectNode choice = body.putArray("choices").addObject().put("index", 0).put("finish_reason", "stop");
        choice.putObject("message").put("role", "assistant").put("content", answer);
        body.putObject("usage")
                .put("prompt_tokens", 500)
                .put("completion_tokens", 20)
                .put("total_tokens", 520);
        return body.toString().getBytes(StandardCharsets.UTF_8);
    }
}
