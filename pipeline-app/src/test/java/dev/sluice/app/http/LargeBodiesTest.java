package dev.sluice.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.broker.Loopback;
import io.javalin.http.Handler;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class LargeBodiesTest {
    private static final int LARGE = 70_000;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port = Loopback.freePort();

    @Test
    void aThirdLargeBodyIsTurnedAwayWhileSmallOnesPass() throws Exception {
        LargeBodies bodies = new LargeBodies(2 * LARGE, Duration.ofMillis(200));
        CountDownLatch held = new CountDownLatch(2);
        CountDownLatch done = new CountDownLatch(1);
        Handler measure = request -> {
            try {
                int length = bodies.read(request, "text").text("text", LARGE).length();
                if (length == LARGE) {
                    held.countDown();
                    done.await();
                }
                request.result("" + length);
            } finally {
                bodies.release(request);
            }
        };
        try (HttpServer unused = HttpServer.start(
                Loopback.HOST, port, () -> Health.RUNNING, List.of(routes -> routes.post("/", measure)))) {
            var first = List.of(post(LARGE), post(LARGE));
            held.await();
            assertThat(post(LARGE).get().statusCode()).isEqualTo(503);
            assertThat(post(10).get().body()).isEqualTo("10");
            done.countDown();
            assertThat(first).allMatch(answer -> answer.join().body().equals("" + LARGE));
            assertThat(post(LARGE).get().body()).isEqualTo("" + LARGE);
            assertThat(post(2 * LARGE).get().statusCode()).isEqualTo(413);
        }
    }

    /** In chunks, so that no header tells the length. */
    private CompletableFuture<HttpResponse<String>> post(int length) {
        byte[] body = ("{\"text\": \"" + "x".repeat(length) + "\"}").getBytes(UTF_8);
        return http.sendAsync(
                HttpRequest.newBuilder(URI.create("http://" + Loopback.address(port) + "/"))
                        .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                        .build(),
                BodyHandlers.ofString());
    }
}
