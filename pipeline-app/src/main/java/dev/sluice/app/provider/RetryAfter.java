package dev.sluice.app.provider;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Function;

/** How long a provider asks its client to wait. */
final class RetryAfter {
    private RetryAfter() {}

    static Optional<Duration> in(Function<String, Optional<String>> headers) {
        Optional<String> standard = headers.apply("retry-after");
        return headers.apply("retry-after-ms")
                .flatMap(text -> amount(text, 1))
                .or(() -> standard.flatMap(text -> amount(text, 1000)))
                .or(() -> standard.flatMap(RetryAfter::until));
    }

    private static Optional<Duration> amount(String text, int unitMillis) {
        return text.matches("\\d+(\\.\\d+)?")
                ? Optional.of(Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * unitMillis)))
                : Optional.empty();
    }

    private static Optional<Duration> until(String date) {
        try {
            Duration wait =
                    Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from));
            return Optional.of(wait).filter(time -> !time.isNegative());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
