package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.app.registry.RegistryException.Kind;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** Carries a request to whichever server of a registry answers. Every request of that API is safe to repeat. */
final class Transport implements AutoCloseable {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final int ROUNDS = 3;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final int MAX_RESPONSE_BYTES = 32 << 20;
    private static final int MAX_MESSAGE_CHARS = 600;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The codes for a subject, a version and a schema that are not there. A bare 404 may come from any proxy. */
    private static final Set<Integer> NOT_FOUND = Set.of(40401, 40402, 40403);

    record Reply(String server, int status, JsonNode body) {
        Optional<JsonNode> found() {
            return status == 404 && NOT_FOUND.contains(body.path("error_code").asInt())
                    ? Optional.empty()
                    : Optional.of(require());
        }

        JsonNode require() {
            if (status / 100 == 2 && body.isContainerNode()) {
                return body;
            }
            String said = "the schema registry at " + server + " answered " + status;
            throw switch (status) {
                // What a server says of credentials may quote them.
                case 401 -> new RegistryException(Kind.FORBIDDEN, said + ": it takes no call with these credentials");
                case 403 -> new RegistryException(Kind.FORBIDDEN, said + ": these credentials do not allow the call");
                case 409 -> new RegistryException(Kind.INCOMPATIBLE, said + detail());
                case 400, 413, 422 -> new RegistryException(Kind.INVALID, said + detail());
                default ->
                    new RegistryException(
                            Kind.OUTAGE,
                            said + (isPassing() ? detail() : ", not as a registry does: check schema_registry.url"));
            };
        }

        private boolean isPassing() {
            return status == 408 || status == 429 || status >= 500;
        }

        private String detail() {
            String message = body.path("message").asText().replaceAll("[\\p{Cc}\\p{Cf}]+", " ");
            return message.isBlank() ? "" : ": " + message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
        }
    }

    private final List<Server> servers;
    private final Duration timeout;
    private final CloseableHttpClient client;

    /** The server that answered last, which is asked first. */
    private volatile int current;

    Transport(List<URI> urls, Settings settings) {
        servers = urls.stream().map(url -> new Server(url, settings)).toList();
        timeout = settings.get(Catalog.SCHEMA_REGISTRY_TIMEOUT);
        client = HttpClients.custom()
                .useSystemProperties()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setTlsSocketStrategy(Tls.strategy(settings))
                        .build())
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .setUserAgent("sluice")
                .build();
    }

    /** Tries each server up to three times, and starts no further round once the time-out has passed. */
    Reply send(String method, String path, @Nullable JsonNode body) {
        long end = System.nanoTime() + timeout.toNanos();
        int first = current;
        for (int attempt = 1; ; attempt++) {
            int index = (first + attempt - 1) % servers.size();
            boolean endsRound = attempt % servers.size() == 0;
            int round = attempt / servers.size();
            try {
                Reply reply = exchange(servers.get(index), method, path, body);
                if (reply.isPassing()) {
                    reply.require();
                }
                current = index;
                return reply;
            } catch (RegistryException e) {
                if (endsRound && (round == ROUNDS || System.nanoTime() - end >= 0 || !pause(round))) {
                    throw e;
                }
            }
        }
    }

    private static boolean pause(int round) {
        try {
            Thread.sleep(FIRST_PAUSE_MILLIS << (round - 1));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private Reply exchange(Server server, String method, String path, @Nullable JsonNode body) {
        HttpUriRequestBase request = new HttpUriRequestBase(method, URI.create(server.address() + path));
        request.setHeader("Accept", MEDIA_TYPE + ", application/json");
        server.authorization().ifPresent(value -> request.setHeader("Authorization", value));
        if (body != null) {
            request.setEntity(new ByteArrayEntity(body.toString().getBytes(UTF_8), ContentType.create(MEDIA_TYPE)));
        }
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toNanos(), TimeUnit.NANOSECONDS);
        CompletableFuture<?> unused = late.thenAccept(expired -> request.cancel());
        try {
            return client.execute(
                    request,
                    response -> new Reply(server.address(), response.getCode(), read(response.getEntity(), request)));
        } catch (IOException | IllegalStateException e) {
            String cause = late.isDone() ? "no answer within " + timeout.toMillis() + " ms" : e.getMessage();
            throw new RegistryException(
                    Kind.OUTAGE, "the schema registry at " + server.address() + " cannot be reached: " + cause);
        } finally {
            late.cancel(false);
        }
    }

    private static JsonNode read(@Nullable HttpEntity entity, HttpUriRequestBase request) throws IOException {
        byte[] bytes = entity == null ? new byte[0] : entity.getContent().readNBytes(MAX_RESPONSE_BYTES + 1);
        if (bytes.length > MAX_RESPONSE_BYTES) {
            request.cancel();
            throw new IOException("its answer is over " + MAX_RESPONSE_BYTES + " bytes");
        }
        try {
            return JSON.readTree(bytes);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}
