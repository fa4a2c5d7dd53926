package dev.sluice.app.access;

import dev.sluice.app.http.Body;
import dev.sluice.app.http.HttpServer;
import dev.sluice.app.http.Refusal;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Who may use the API. With nothing configured, that is everyone on loopback, and nobody on any other address. */
public final class Access {
    private static final String COOKIE = "sluice_session";
    private static final String BEARER = "Bearer ";
    private static final Duration SESSION_LENGTH = Duration.ofHours(12);
    private static final int MAX_SIGN_IN_BYTES = 4096;
    private static final Caller LOCAL = new Caller("local", Role.OPERATOR, "loopback");
    private static final String CLOSED = "The API and /metrics are closed: off loopback, they need access.tokens or "
            + "access.proxy.header. See docs/security.md.";

    private final Tokens tokens;
    private final Optional<TrustedProxy> proxy;
    private final boolean onLoopback;

    /** The host is the address that the server listens on. */
    public Access(Settings settings, String host) {
        tokens = new Tokens(settings.find(Catalog.ACCESS_TOKENS).orElse(List.of()));
        proxy = TrustedProxy.from(settings);
        onLoopback = isLoopback(host);
        if (!isConfigured() && !onLoopback) {
            LoggerFactory.getLogger(Access.class).warn(CLOSED);
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/api/me", request -> describe(request, admit(request, Role.VIEWER)));
        routes.post("/api/session", this::signIn);
        routes.delete("/api/session", this::signOut);
    }

    /** Throws {@link Refusal} unless the caller is known and has the role. */
    public Caller admit(Context request, Role needed) {
        Sites.requireSameOrigin(request);
        Caller caller = isConfigured() ? identify(request) : anonymous(request);
        if (!caller.role().includes(needed)) {
            throw Refusal.forbidden("This needs the role %s, and %s has the role %s."
                    .formatted(needed.code(), caller.name(), caller.role().code()));
        }
        return caller;
    }

    private boolean isConfigured() {
        return !tokens.isEmpty() || proxy.isPresent();
    }

    private Caller anonymous(Context request) {
        if (!onLoopback) {
            throw new Refusal(403, "no_access_configured", CLOSED);
        }
        Sites.requireLoopbackHost(request);
        return LOCAL;
    }

    /** A proxy may pass on a bearer token of its own, so one that is unknown here is no reason to refuse. */
    private Caller identify(Context request) {
        return Optional.ofNullable(request.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .flatMap(header ->
                        tokens.holderOf(header.substring(BEARER.length()).strip()))
                .or(() -> Optional.ofNullable(request.cookie(COOKIE))
                        .flatMap(session -> tokens.holderOfSession(session, Instant.now())))
                .or(() -> proxy.flatMap(trusted -> trusted.caller(request)))
                .orElseThrow(() -> unknown(request, "Sign in, or send a valid token as `Authorization: Bearer`."));
    }

    private void signIn(Context request) {
        Sites.requireSameOrigin(request);
        if (!isConfigured()) {
            describe(request, anonymous(request));
            return;
        }
        String offered = Body.of(request, MAX_SIGN_IN_BYTES, "token").text("token", MAX_SIGN_IN_BYTES);
        String secret = Objects.requireNonNullElse(offered, "").strip();
        Caller holder = tokens.holderOf(secret).orElseThrow(() -> unknown(request, "That token is not known."));
        setCookie(request, Tokens.session(secret, Instant.now().plus(SESSION_LENGTH)), SESSION_LENGTH);
        describe(request, new Caller(holder.name(), holder.role(), "session"));
    }

    private void signOut(Context request) {
        Sites.requireSameOrigin(request);
        setCookie(request, "", Duration.ZERO);
        HttpServer.answer(request, Map.of());
    }

    /** Sluice itself speaks plain HTTP, so only the page's origin tells that a proxy has added TLS. */
    private static void setCookie(Context request, String value, Duration life) {
        boolean secure = String.valueOf(request.header("Origin")).startsWith("https://");
        request.header(
                "Set-Cookie",
                "%s=%s; Max-Age=%d; HttpOnly; SameSite=Strict%s"
                        .formatted(COOKIE, value, life.toSeconds(), secure ? "; Secure" : ""));
    }

    private static void describe(Context request, Caller caller) {
        HttpServer.answer(
                request, Map.of("name", caller.name(), "role", caller.role().code(), "via", caller.via()));
    }

    private static Refusal unknown(Context request, String message) {
        request.header("WWW-Authenticate", "Bearer");
        return new Refusal(401, "sign_in", message);
    }

    private static boolean isLoopback(String host) {
        try {
            return Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
