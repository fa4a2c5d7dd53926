package dev.sluice.app.console;

import io.javalin.config.JavalinConfig;
import io.javalin.http.staticfiles.Location;
import java.util.Map;

/** Serves the console from the jar. Its files hold no data, so they need no sign-in. */
public final class ConsoleFiles {
    /** Model text is hostile: even if it reached the page as markup, it could run nothing and fetch nothing. */
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types 'none'");

    private ConsoleFiles() {}

    public static void serve(JavalinConfig config) {
        config.staticFiles.add(files -> {
            files.directory = "/dev/sluice/app/console";
            files.location = Location.CLASSPATH;
            // In the jar, this class lies among the files.
            files.skipFileFunction = request -> request.getRequestURI().endsWith(".class");
            files.headers = Map.of(
                    "Content-Security-Policy", POLICY,
                    "X-Content-Type-Options", "nosniff",
                    "Referrer-Policy", "same-origin",
                    // Modules of two releases must never meet in one page.
                    "Cache-Control", "no-store");
        });
    }
}
