package dev.sluice.app.http;

import dev.sluice.app.cli.CommandFailure;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Everything that Sluice serves over HTTP. */
public final class HttpServer implements AutoCloseable {
    private final Javalin server;

    private HttpServer(Javalin server) {
        this.server = server;
    }

    public static HttpServer start(String host, int port, Supplier<Health> health) {
        Javalin server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.startupWatcherEnabled = false;
            config.routes.exception(Exception.class, HttpServer::fail);
            config.routes.get("/health/live", request -> answer(request, health.get(), Health::isLive));
            config.routes.get("/health/ready", request -> answer(request, health.get(), Health::isReady));
        });
        try {
            return new HttpServer(server.start(host, port));
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw CommandFailure.usage(
                    "cannot serve HTTP on %s:%d (%s). Give another --http-port, or stop what uses this one."
                            .formatted(
                                    host, port, cause.getMessage() == null ? "no such address" : cause.getMessage()));
        }
    }

    /** Logs the kind of failure and where it arose, but not its message, which may quote a payload. */
    private static void fail(Exception fault, Context request) {
        LoggerFactory.getLogger(HttpServer.class)
                .error(
                        "A {} request failed with {} at {}",
                        request.method(),
                        fault.getClass().getName(),
                        Arrays.stream(fault.getStackTrace()).limit(3).toList());
        request.status(HttpStatus.INTERNAL_SERVER_ERROR);
    }

    private static void answer(Context request, Health health, Predicate<Health> passes) {
        request.status(passes.test(health) ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .json(Map.of("status", health.name().toLowerCase(Locale.ROOT)));
    }

    @Override
    public void close() {
        server.stop();
    }
}
