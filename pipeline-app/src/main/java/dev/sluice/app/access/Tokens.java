package dev.sluice.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.cli.CommandFailure;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The named tokens, and the browser sessions that stand for them. A session is its end, signed with its token: every
 * instance can check it, and it dies with the token.
 */
final class Tokens {
    private static final class Token {
        final String name;
        final Role role;
        final String secret;

        Token(String entry) {
            String[] parts = entry.split(":", 3);
            name = parts[0];
            role = Role.valueOf(parts[1].toUpperCase(Locale.ROOT));
            secret = parts[2];
        }
    }

    private final List<Token> tokens = new ArrayList<>();

    /** The entries are {@code name:role:token}, as the setting has checked. */
    Tokens(List<String> entries) {
        for (String entry : entries) {
            Token token = new Token(entry);
            holderOf(token.secret).ifPresent(other -> {
                throw CommandFailure.usage("access.tokens gives %s and %s the same token. Give each its own."
                        .formatted(other.name(), token.name));
            });
            tokens.add(token);
        }
    }

    boolean isEmpty() {
        return tokens.isEmpty();
    }

    Optional<Caller> holderOf(String secret) {
        return tokens.stream()
                .filter(token -> same(secret, token.secret))
                .findAny()
                .map(token -> new Caller(token.name, token.role, "token"));
    }

    Optional<Caller> holderOfSession(String session, Instant now) {
        String end = session.split("\\.", 2)[0];
        if (!end.matches("\\d{1,12}") || Long.parseLong(end) <= now.getEpochSecond()) {
            return Optional.empty();
        }
        return tokens.stream()
                .filter(token -> same(session, session(token.secret, Instant.ofEpochSecond(Long.parseLong(end)))))
                .findAny()
                .map(token -> new Caller(token.name, token.role, "session"));
    }

    static String session(String secret, Instant end) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
            byte[] signature = mac.doFinal(("session until " + end.getEpochSecond()).getBytes(UTF_8));
            return end.getEpochSecond() + "."
                    + Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has HmacSHA256", e);
        }
    }

    /** The time depends only on the length of what was offered. */
    private static boolean same(String offered, String secret) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
