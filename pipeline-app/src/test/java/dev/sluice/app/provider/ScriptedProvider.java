package dev.sluice.app.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A model's API on loopback, which answers by a script. Each request has its own thread, so a script may block. */
public final class ScriptedProvider implements AutoCloseable {
    public static final String KEY = "sk-scripted-5f1c9a";
    public static final String MODEL = "scripted-1";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A request as it came. */
    public record Request(String path, Headers headers, JsonNode body) {
        /** Whether the prompt holds this text. */
        public boolean mentions(String text) {
            return body.path("system").asText().contains(text)
                    || body.findValuesAsText("content").stream().anyMatch(content -> content.contains(text));
        }
    }

    /** What to send back. A completion takes the shape of the API that was called. */
    public record Response(int status, Map<String, String> headers, Function<Request, String> body, Duration delay) {
        /** A finished completion, of 100 tokens in and 20 out. */
        public static Response reply(String text) {
            return reply(text, "stop");
        }

        public static Response reply(String text, String stopWord) {
            return new Response(200, Map.of(), request -> completion(request, text, stopWord), Duration.ZERO);
        }

        public static Response status(int status, String body) {
            return new Response(status, Map.of(), request -> body, Duration.ZERO);
        }

        /** Closes the connection with no response. */
        public static Response hangUp() {
            return status(0, "");
        }

        public Response after(Duration wait) {
            return new Response(status, headers, body, wait);
        }

        public Response withHeader(String name, String value) {
            Map<String, String> more = new HashMap<>(headers);
            more.put(name, value);
            return new Response(status, more, body, delay);
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final Queue<Response> queued = new ConcurrentLinkedQueue<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private volatile Function<Request, Response> script = request -> Response.status(500, "nothing is scripted");

    public ScriptedProvider() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /** Answers every request for which no response is queued. */
    public ScriptedProvider answer(Function<Request, Response> answers) {
        script = answers;
        return this;
    }

    /** Answers the next requests, one each. */
    public ScriptedProvider queue(Response... responses) {
        queued.addAll(List.of(responses));
        return this;
    }

    /** Every request so far, logged as it arrives. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Empties the log, for a long run that keeps a smaller one. */
    public void forget() {
        requests.clear();
    }

    public int mostAtOnce() {
        return mostAtOnce.get();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The variables that turn repair on against this server, as an OpenAI-compatible one. The map may be changed. */
    public Map<String, String> environment() {
        return new HashMap<>(Map.of(
                "SLUICE_REPAIR_PROVIDER",
                "openai",
                "SLUICE_REPAIR_BASE_URL",
                address() + "/v1",
                "SLUICE_REPAIR_MODEL",
                MODEL,
                "SLUICE_REPAIR_API_KEY",
                KEY));
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    JSON.readTree(exchange.getRequestBody()));
            Response response = await(request);
            if (response.status() != 0) {
                byte[] body = response.body().apply(request).getBytes(UTF_8);
                response.headers().forEach(exchange.getResponseHeaders()::add);
                exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Response await(Request request) throws InterruptedException {
        mostAtOnce.accumulateAndGet(underWay.incrementAndGet(), Math::max);
        requests.add(request);
        try {
            Response next = queued.poll();
            Response response = next != null ? next : script.apply(request);
            Thread.sleep(response.delay().toMillis());
            return response;
        } finally {
            underWay.decrementAndGet();
        }
    }

    private static String completion(Request request, String text, String stopWord) {
        String shape = request.path().endsWith("/messages") ? """
                {"type": "message", "model": "%s", "content": [{"type": "text", "text": %s}], "stop_reason": "%s",
                 "usage": {"input_tokens": 100, "output_tokens": 20}}""" : """
                {"model": "%s", "choices": [{"message": {"role": "assistant", "content": %s}, "finish_reason": "%s"}],
                 "usage": {"prompt_tokens": 100, "completion_tokens": 20}}""";
        return shape.formatted(MODEL, JSON.getNodeFactory().textNode(text), stopWord);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
