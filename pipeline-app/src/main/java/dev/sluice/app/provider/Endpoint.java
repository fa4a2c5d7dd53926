package dev.sluice.app.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.MessageHeaders;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * One exchange with the provider, with no retry and no redirect. Each has a connection of its own: a kept one that the
 * server has just closed fails like a call that was cut off, and that may not be sent again. The JDK's client cannot be
 * told not to keep them.
 */
final class Endpoint {
    static final int MAX_RESPONSE_BYTES = 2 * 1024 * 1024;
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(10);

    record Response(int status, MessageHeaders headers, String body) {
        Optional<String> header(String name) {
            return Optional.ofNullable(headers.getFirstHeader(name)).map(Header::getValue);
        }
    }

    /** The response is over {@link #MAX_RESPONSE_BYTES}. */
    static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final Api api;
    private final URI address;
    private final ApiKey key;

    /** Built at first use: it takes a while, and most runs of {@code check} make no call. */
    private @Nullable CloseableHttpClient client;

    private volatile boolean down;

    Endpoint(Api api, URI base, ApiKey key) {
        this.api = api;
        this.address = api.address(base);
        this.key = key;
    }

    /** Whether the last call gave up on connecting. Calls then try once, so that an outage builds no queue. */
    boolean isDown() {
        return down;
    }

    void setDown(boolean down) {
        this.down = down;
    }

    ApiKey key() {
        return key;
    }

    /** The time limit covers the whole exchange, however slowly the response trickles in. */
    Response post(byte[] body, Duration limit) throws IOException, TimeoutException {
        HttpPost request = new HttpPost(address);
        request.setHeader("Accept", "application/json");
        request.setEntity(new ByteArrayEntity(body, ContentType.create("application/json")));
        api.addHeaders(request, key.reveal());
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toNanos(), TimeUnit.NANOSECONDS);
        CompletableFuture<?> unused = late.thenAccept(expired -> request.cancel());
        try {
            return client().execute(request, response -> read(response, request));
        } catch (IOException | IllegalStateException e) {
            if (late.isDone()) {
                throw new TimeoutException();
            }
            throw e;
        } finally {
            late.cancel(false);
        }
    }

    private static Response read(ClassicHttpResponse response, HttpPost request) throws IOException {
        HttpEntity entity = response.getEntity();
        byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(MAX_RESPONSE_BYTES + 1);
        if (body.length > MAX_RESPONSE_BYTES) {
            // Merely closing the response would read it to its end.
            request.cancel();
            throw new TooLargeException();
        }
        return new Response(response.getCode(), response, new String(body, UTF_8));
    }

    private synchronized CloseableHttpClient client() {
        if (client == null) {
            ConnectionConfig connections = ConnectionConfig.custom()
                    .setConnectTimeout(CONNECT_TIMEOUT)
                    .setSocketTimeout(Timeout.DISABLED)
                    .build();
            client = HttpClients.custom()
                    .useSystemProperties()
                    .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                            .setDefaultConnectionConfig(connections)
                            // The callers limit how many calls are under way.
                            .setMaxConnPerRoute(Integer.MAX_VALUE)
                            .setMaxConnTotal(Integer.MAX_VALUE)
                            .build())
                    .setConnectionReuseStrategy((request, response, context) -> false)
                    .disableAutomaticRetries()
                    .disableRedirectHandling()
                    .disableCookieManagement()
                    .setUserAgent("sluice")
                    .build();
        }
        return client;
    }
}
