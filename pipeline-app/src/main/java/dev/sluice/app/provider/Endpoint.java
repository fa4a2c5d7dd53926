package dev.sluice.app.provider;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One exchange with the provider. The JDK's client never sends a POST twice, and follows no redirect unless told to. */
final class Endpoint {
    static final int MAX_RESPONSE_BYTES = 2 * 1024 * 1024;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final Api api;
    private final URI address;
    private final ApiKey key;

    /** Built at first use: it takes a while, and most runs of {@code check} make no call. */
    private @Nullable HttpClient client;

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

    /** The time limit covers the response's body too, which the client's own limit does not. */
    HttpResponse<String> post(byte[] body, Duration limit)
            throws ExecutionException, InterruptedException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json")
                .header("User-Agent", "sluice")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        api.addHeaders(request, key.reveal());
        CompletableFuture<HttpResponse<String>> response = client().sendAsync(request.build(), head -> new Body());
        try {
            return response.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } finally {
            response.cancel(true);
        }
    }

    private synchronized HttpClient client() {
        if (client == null) {
            // Servers such as vLLM lose the body of a request that offers an upgrade to HTTP/2.
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .build();
        }
        return client;
    }

    /** The response is over {@link #MAX_RESPONSE_BYTES}. */
    static final class TooLargeException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private static final class Body implements HttpResponse.BodySubscriber<String> {
        private final CompletableFuture<String> text = new CompletableFuture<>();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private Runnable hangUp = () -> {};

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            hangUp = subscription::cancel;
            subscription.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            for (ByteBuffer buffer : buffers) {
                if (bytes.size() + buffer.remaining() > MAX_RESPONSE_BYTES) {
                    text.completeExceptionally(new TooLargeException());
                    hangUp.run();
                    return;
                }
                byte[] chunk = new byte[buffer.remaining()];
                buffer.get(chunk);
                bytes.writeBytes(chunk);
            }
        }

        @Override
        public void onError(Throwable failure) {
            text.completeExceptionally(failure);
        }

        @Override
        public void onComplete() {
            text.complete(bytes.toString(StandardCharsets.UTF_8));
        }

        @Override
        public CompletionStage<String> getBody() {
            return text;
        }
    }
}
