package dev.sluice.app.access;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.util.InetAddressSet;

/** A proxy that has signed its users in, and names them in a header. */
record TrustedProxy(String header, InetAddressSet addresses, List<String> reviewers, List<String> operators) {
    private static final int MAX_NAME_LENGTH = 256;

    static Optional<TrustedProxy> from(Settings settings) {
        if (settings.isSet(Catalog.ACCESS_PROXY_HEADER) != settings.isSet(Catalog.ACCESS_PROXY_ADDRESSES)) {
            throw CommandFailure.usage("access.proxy.header and access.proxy.addresses go together: "
                    + "anyone can send the header, so it counts only from the proxy's addresses.");
        }
        return settings.find(Catalog.ACCESS_PROXY_HEADER)
                .map(header -> new TrustedProxy(
                        header,
                        addresses(settings.get(Catalog.ACCESS_PROXY_ADDRESSES)),
                        settings.find(Catalog.ACCESS_PROXY_REVIEWERS).orElse(List.of()),
                        settings.find(Catalog.ACCESS_PROXY_OPERATORS).orElse(List.of())));
    }

    private static InetAddressSet addresses(List<String> ranges) {
        InetAddressSet addresses = new InetAddressSet();
        for (String range : ranges) {
            try {
                addresses.add(range);
            } catch (IllegalArgumentException e) {
                throw CommandFailure.usage("access.proxy.addresses has " + range
                        + ", which is neither an IP address nor a range such as 10.0.0.0/8.");
            }
        }
        return addresses;
    }

    /** Two values mean that the proxy passed on one that a client wrote. */
    Optional<Caller> caller(Context request) {
        List<String> names = Collections.list(request.req().getHeaders(header));
        if (names.size() != 1 || !sent(request)) {
            return Optional.empty();
        }
        return Optional.of(names.get(0).strip())
                .filter(name -> !name.isEmpty() && name.length() <= MAX_NAME_LENGTH)
                .map(name -> new Caller(name, roleOf(name), "proxy"));
    }

    private boolean sent(Context request) {
        try {
            return addresses.test(InetAddress.getAllByName(request.req().getRemoteAddr())[0]);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private Role roleOf(String name) {
        if (lists(operators, name)) {
            return Role.OPERATOR;
        }
        return lists(reviewers, name) ? Role.REVIEWER : Role.VIEWER;
    }

    private static boolean lists(List<String> names, String name) {
        return names.contains("*") || names.contains(name);
    }
}
