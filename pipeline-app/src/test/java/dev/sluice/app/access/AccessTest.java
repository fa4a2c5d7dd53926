package dev.sluice.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.http.Body;
import dev.sluice.app.http.Health;
import dev.sluice.app.http.HttpServer;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The server always listens on loopback. Only what {@link Access} is told of its address differs. */
class AccessTest {
    private static final String REVIEWER = "a-reviewer-token-0001";
    private static final String VIEWER = "a-viewer-token-00002";
    private static final Map<String, String> TOKENS =
            Map.of("access.tokens", "reviewer-1:reviewer:" + REVIEWER + ", viewer-1:viewer:" + VIEWER);
    private static final String EVERYWHERE = "0.0.0.0";
    private static final int MAX_BODY = 80;

    private final int port = Loopback.freePort();
    private HttpServer server;

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void loopbackNeedsNoSignInButRefusesOtherSites() throws IOException {
        serve(Loopback.HOST, Map.of());
        assertThat(decide()).contains(" 200 ", "local", "nosniff", "frame-ancestors 'none'", "no-store");
        assertThat(decide("Origin: http://localhost:" + port)).contains(" 200 ");
        for (String foreign : List.of(
                "Origin: http://site.example",
                "Origin: http://localhost:1",
                "Origin: null",
                "Sec-Fetch-Site: same-site",
                "Host: site.example",
                "Host: localhost.site.example")) {
            assertThat(decide(foreign)).as(foreign).contains(" 403 ");
            assertThat(send("GET /api/me", "", foreign)).as(foreign).contains(" 403 ");
        }
    }

    @Test
    void anyOtherAddressIsClosedUntilConfiguredButForHealth() throws IOException {
        serve(EVERYWHERE, Map.of());
        assertThat(decide()).contains(" 403 ", "no_access_configured");
        assertThat(send("POST /api/session", "{}")).contains(" 403 ");
        assertThat(send("GET /health/ready", "", "Host: pod.example")).contains(" 200 ");
    }

    @Test
    void aTokenGivesItsNameAndRoleOnLoopbackToo() throws IOException {
        serve(Loopback.HOST, TOKENS);
        assertThat(decide()).contains(" 401 ");
        assertThat(decide("Authorization: Bearer " + REVIEWER + "x")).contains(" 401 ");
        assertThat(decide("Authorization: Bearer " + VIEWER)).contains(" 403 ", "needs the role reviewer");
        assertThat(decide("Authorization: bearer " + REVIEWER, "Host: sluice.example"))
                .contains(" 200 ", "reviewer-1");
    }

    @Test
    void aSessionStandsForItsTokenOnThisSiteUntilItEnds() throws IOException {
        serve(EVERYWHERE, TOKENS);
        String token = "{\"token\": \"" + REVIEWER + "\"}";
        assertThat(send("POST /api/session", "{\"token\": \"wrong\"}")).contains(" 401 ");
        assertThat(send("POST /api/session", token, "Origin: http://site.example"))
                .contains(" 403 ");
        String signedIn = send("POST /api/session", token);
        assertThat(signedIn).contains("HttpOnly", "SameSite=Strict").doesNotContain(REVIEWER);
        String cookie = signedIn.replaceFirst("(?s).*Set-(Cookie: [^;]+).*", "$1");
        assertThat(decide(cookie)).contains(" 200 ", "reviewer-1");
        assertThat(decide(cookie, "Origin: http://site.example")).contains(" 403 ");
        assertThat(decide(cookie.replace("=", "=9"))).contains(" 401 ");
        assertThat(decide("Cookie: sluice_session=" + Tokens.session(REVIEWER, Instant.now())))
                .contains(" 401 ");
    }

    @Test
    void theProxyNamesUsersWhoAreViewersUnlessListed() throws IOException {
        serve(EVERYWHERE, proxyAt("127.0.0.0/8"));
        assertThat(decide("X-User: reviewer-2")).contains(" 200 ", "reviewer-2");
        assertThat(decide("X-User: viewer-2")).contains(" 403 ");
        assertThat(decide("X-User: reviewer-2", "X-User: viewer-2")).contains(" 401 ");
        assertThat(decide()).contains(" 401 ");
    }

    @Test
    void theHeaderCountsOnlyFromTheProxy() throws IOException {
        serve(EVERYWHERE, proxyAt("192.0.2.0/24"));
        assertThat(decide("X-User: reviewer-2", "X-Forwarded-For: 192.0.2.1")).contains(" 401 ");
    }

    @Test
    void unsafeSettingsAreRefusedWithoutShowingAToken() {
        assertThatThrownBy(() -> serve(EVERYWHERE, Map.of("access.tokens", "a:viewer:tiny")))
                .hasMessageContaining("16 or more")
                .hasMessageNotContaining("tiny");
        assertThatThrownBy(() ->
                        serve(EVERYWHERE, Map.of("access.tokens", "a:viewer:" + VIEWER + ",b:operator:" + VIEWER)))
                .hasMessageContaining("the same token")
                .hasMessageNotContaining(VIEWER);
        assertThatThrownBy(() -> serve(EVERYWHERE, Map.of("access.proxy.header", "X-User")))
                .hasMessageContaining("go together");
    }

    @Test
    void aBodyKeepsItsDigitsOrIsRefused() throws IOException {
        serve(Loopback.HOST, Map.of());
        for (String payload : List.of("{\"n\": 0.10, \"m\": 1234567890123456789012345}", "1.50", "\"é\"", "true")) {
            assertThat(send("POST /decide", "\uFEFF{\"payload\": " + payload + " }"))
                    .endsWith("local " + payload);
        }
        for (String body : List.of("", "[]", "{\"paylod\": 1}", "{\"payload\": 1, \"payload\": 2}", "{} {}", "{")) {
            assertThat(send("POST /decide", body)).as(body).contains(" 400 ", "bad_request");
        }
        assertThat(send("POST /decide", " ".repeat(MAX_BODY) + "{}")).contains(" 413 ");
    }

    private static Map<String, String> proxyAt(String addresses) {
        return Map.of(
                "access.proxy.header", "X-User",
                "access.proxy.addresses", addresses,
                "access.proxy.reviewers", "reviewer-2");
    }

    private void serve(String claimedHost, Map<String, String> settings) {
        Access access = new Access(Settings.load(null, Map.of(), settings), claimedHost);
        server = HttpServer.start(
                Loopback.HOST,
                port,
                () -> Health.RUNNING,
                List.of(
                        access::addTo,
                        routes -> routes.post("/decide", request -> {
                            String name = access.admit(request, Role.REVIEWER).name();
                            String payload =
                                    Body.of(request, MAX_BODY, "payload").json("payload");
                            request.result((name + " " + payload).getBytes(UTF_8));
                        })));
    }

    private String decide(String... headers) throws IOException {
        return send("POST /decide", "{}", headers);
    }

    /** Over a plain socket, since the JDK's clients will not set {@code Host}. */
    private String send(String requestLine, String body, String... headers) throws IOException {
        String given = String.join("\r\n", headers);
        String request = requestLine + " HTTP/1.1\r\n"
                + (given.contains("Host: ") ? "" : "Host: localhost:" + port + "\r\n")
                + (given.isEmpty() ? "" : given + "\r\n")
                + "Connection: close\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
