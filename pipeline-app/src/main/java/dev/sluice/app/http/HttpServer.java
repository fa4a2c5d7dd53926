package dev.sluice.app.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.console.ConsoleFiles;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.LoggerFactory;

/** Everything that Sluice serves over HTTP. */
public final class HttpServer implements AutoCloseable {
    /** A page that needs more sets its own policy. */
    private static final Map<String, String> SECURITY_HEADERS = Map.of(
            "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "X-Frame-Options", "DENY",
            "Referrer-Policy", "same-origin",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cache-Control", "no-store");

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Javalin server;

    private HttpServer(Javalin server) {
        this.server = server;
    }

    /** Each part adds its own routes. */
    public static HttpServer start(String host, int port, Supplier<Health> health, List<Consumer<RoutesConfig>> parts) {
        Javalin server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.startupWatcherEnabled = false;
            config.routes.before(request -> SECURITY_HEADERS.forEach(request::header));
            ConsoleFiles.serve(config);
            config.routes.exception(Exception.class, HttpServer::fail);
            config.routes.exception(
                    InterruptedException.class,
                    (stop, request) -> fail(Refusal.unavailable("Sluice is stopping. Try again."), request));
            parts.forEach(part -> part.accept(config.routes));
            config.routes.get("/health/live", request -> tell(request, health.get(), Health::isLive));
            config.routes.get("/health/ready", request -> tell(request, health.get(), Health::isReady));
        });
        try {
            return new HttpServer(server.start(host, port));
        } catch (JavalinException e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            throw CommandFailure.usage(
                    "cannot serve HTTP on %s:%d (%s). Give another --http-port, or stop what uses this one."
                            .formatted(
                                    host, port, cause.getMessage() == null ? "no such address" : cause.getMessage()));
        }
    }

    /** Written as bytes, since only that generator escapes lone surrogates. */
    public static void answer(Context request, Object json) {
        try {
            request.contentType(ContentType.APPLICATION_JSON).result(JSON.writeValueAsBytes(json));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void fail(Exception fault, Context request) {
        if (request.res().isCommitted()) {
            // Half of a stream must not look like all of it.
            ServletContextRequest.getServletContextRequest(request.req())
                    .getServletChannel()
                    .abort(fault);
            return;
        }
        Refusal refusal = fault instanceof Refusal known ? known : report(fault, request);
        answer(request.status(refusal.status()), refusal.body());
    }

    /** Logs the kind of failure and where it arose, but not its message, which may quote a payload. */
    private static Refusal report(Exception fault, Context request) {
        LoggerFactory.getLogger(HttpServer.class)
                .error(
                        "A {} request failed with {} at {}",
                        request.method(),
                        fault.getClass().getName(),
                        Arrays.stream(fault.getStackTrace()).limit(3).toList());
        return new Refusal(500, "internal", "Sluice failed. Its log says where.");
    }

    private static void tell(Context request, Health health, Predicate<Health> passes) {
        request.status(passes.test(health) ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .json(Map.of("status", health.code()));
    }

    @Override
    public void close() {
        server.stop();
    }
}
