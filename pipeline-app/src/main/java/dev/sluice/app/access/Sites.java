package dev.sluice.app.access;

import dev.sluice.app.http.Refusal;
import io.javalin.http.Context;
import java.util.regex.Pattern;

/** Keeps another site's page from using a browser's place on this machine, or its sign-in. */
final class Sites {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?");

    private Sites() {}

    /** A page can point a name of its own at loopback, but the browser then sends that name. */
    static void requireLoopbackHost(Context request) {
        if (!LOOPBACK_HOST.matcher(String.valueOf(request.header("Host"))).matches()) {
            throw Refusal.forbidden(
                    "With no sign-in, Sluice answers only as localhost or 127.0.0.1. For another name, set access.tokens.");
        }
    }

    /** The browser's own word comes first, since a proxy may have rewritten {@code Host}. */
    static void requireSameOrigin(Context request) {
        String site = request.header("Sec-Fetch-Site");
        String origin = request.header("Origin");
        boolean same = site != null
                ? site.equals("same-origin") || site.equals("none")
                : origin == null || origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.header("Host"));
        if (!same) {
            throw Refusal.forbidden("The request comes from another site's page.");
        }
    }
}
