package dev.sluice.engine.contract;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The end of a version.
 *
 * @param sunset the last day, in UTC, on which its records are delivered without review
 * @param replacement the version to move to, which need not be loaded
 */
public record Deprecation(
        @Nullable LocalDate sunset, @Nullable String replacement) {
    public boolean isPastSunset(Instant now) {
        return sunset != null && LocalDate.ofInstant(now, ZoneOffset.UTC).isAfter(sunset);
    }
}
