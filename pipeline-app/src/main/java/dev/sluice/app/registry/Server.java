package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One address of the registry, with its credentials kept apart from it. Not a record, so that they are not printed. */
final class Server {
    private final String address;
    private final Optional<Supplier<String>> authorization;

    Server(URI url, Settings settings) {
        String port = url.getPort() < 0 ? "" : ":" + url.getPort();
        address = url.getScheme() + "://" + url.getHost() + port
                + url.getRawPath().replaceAll("/+$", "");
        Optional<String> user = settings.find(Catalog.SCHEMA_REGISTRY_USERNAME);
        Optional<String> password = settings.find(Catalog.SCHEMA_REGISTRY_PASSWORD);
        if (user.isPresent() != password.isPresent()) {
            throw CommandFailure.usage("schema_registry.username and schema_registry.password go together: set both");
        }
        List<Supplier<String>> given = Stream.of(
                        Optional.ofNullable(url.getUserInfo()).map(Server::basic),
                        user.map(name -> basic(name + ":" + password.orElseThrow())),
                        settings.find(Catalog.SCHEMA_REGISTRY_TOKEN).map(token -> bearer(() -> token)),
                        settings.find(Catalog.SCHEMA_REGISTRY_TOKEN_FILE).map(file -> bearer(() -> tokenIn(file))))
                .flatMap(Optional::stream)
                .toList();
        if (given.size() > 1) {
            throw CommandFailure.usage("the schema registry has more than one login: keep one of a user in"
                    + " schema_registry.url, schema_registry.username, .token and .token_file");
        }
        authorization = given.stream().findAny();
    }

    /** Safe to print. */
    String address() {
        return address;
    }

    Optional<String> authorization() {
        return authorization.map(Supplier::get);
    }

    private static Supplier<String> basic(String userAndPassword) {
        return () -> "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    private static Supplier<String> bearer(Supplier<String> token) {
        return () -> "Bearer " + token.get();
    }

    /** Read for each call, since whatever renews a token rewrites its file. */
    private static String tokenIn(Path file) {
        String fault;
        try {
            String token = Files.readString(file).replace("\uFEFF", "").strip();
            if (token.matches("[!-~]+")) {
                return token;
            }
            fault = " does not hold one token";
        } catch (IOException e) {
            fault = " cannot be read";
        }
        throw new RegistryException(RegistryException.Kind.FORBIDDEN, "schema_registry.token_file: " + file + fault);
    }
}
