package dev.sluice.app.quality;

import dev.sluice.app.http.Refusal;
import dev.sluice.app.settings.SettingType;
import dev.sluice.topology.metrics.Group;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A period and filters, from the parameters of a request or the flags of a command. */
final class Query {
    /** As long as the topic keeps a record. Nothing older is asked for or stored. */
    static final Duration HORIZON = Duration.ofDays(30);

    private static final List<String> DIMENSIONS =
            Arrays.stream(Dimension.values()).map(Dimension::code).toList();

    final Instant from;
    final Instant to;
    final Map<Dimension, String> filters = new EnumMap<>(Dimension.class);

    private final Map<String, String> given;

    /** An unknown name is refused, since a misspelt filter would give the figures of something else. */
    Query(Map<String, String> given, List<String> furtherNames, String defaultSince, Instant now) {
        List<String> names = Stream.of(List.of("since", "until"), DIMENSIONS, furtherNames)
                .flatMap(List::stream)
                .toList();
        given.forEach((name, value) -> {
            if (!names.contains(name)) {
                throw Refusal.badRequest("There is no parameter " + name + ". There are: " + String.join(", ", names));
            } else if (value.isEmpty()) {
                throw Refusal.badRequest(name + " is empty.");
            }
        });
        this.given = given;
        Instant since = time("since", given.getOrDefault("since", defaultSince), now);
        Instant until = time("until", given.getOrDefault("until", "0s"), now);
        from = since.isBefore(now.minus(HORIZON)) ? now.minus(HORIZON) : since;
        to = until.isAfter(now) ? now : until;
        if (!from.isBefore(to)) {
            throw Refusal.badRequest("The period is empty: since must lie before until, within the last 30 days.");
        }
        readFilters();
    }

    String get(String name, String byDefault) {
        return given.getOrDefault(name, byDefault);
    }

    static Dimension dimension(String name) {
        String spelled = name.strip().replace('-', '_');
        String code =
                Map.of("schema_name", "contract", "prompt", "prompt_version").getOrDefault(spelled, spelled);
        return Arrays.stream(Dimension.values())
                .filter(dimension -> dimension.code().equals(code))
                .findAny()
                .orElseThrow(() -> Refusal.badRequest(
                        "There is no split " + name + ". There are: " + String.join(", ", DIMENSIONS)));
    }

    /** The one split that the filters or these further dimensions name, if any. */
    @Nullable
    Dimension splitWith(List<Dimension> further) {
        List<Dimension> splits = Stream.concat(filters.keySet().stream(), further.stream())
                .filter(dimension -> dimension.split != null)
                .distinct()
                .toList();
        if (splits.size() > 1) {
            throw Refusal.badRequest("%s and %s are counted apart, so only one of them can be used at a time."
                    .formatted(splits.get(0).code(), splits.get(1).code()));
        }
        return splits.isEmpty() ? null : splits.get(0);
    }

    boolean admits(Group group) {
        return filters.entrySet().stream()
                .allMatch(filter -> filter.getKey().split != null
                        || filter.getValue().equals(filter.getKey().in(group)));
    }

    private void readFilters() {
        for (Dimension dimension : Dimension.values()) {
            String value = given.get(dimension.code());
            if (value != null) {
                filters.put(dimension, dimension.spelled(value));
            }
        }
        String[] contract = get("contract", "").split("[:/]", 2);
        if (contract.length == 2) {
            String version = Dimension.SCHEMA_VERSION.spelled(contract[1]);
            if (version.isEmpty()
                    || !filters.getOrDefault(Dimension.SCHEMA_VERSION, version).equals(version)) {
                throw Refusal.badRequest("contract takes NAME or NAME:VERSION, and only one version can be given.");
            }
            filters.put(Dimension.CONTRACT, contract[0]);
            filters.put(Dimension.SCHEMA_VERSION, version);
        }
    }

    private static Instant time(String name, String text, Instant now) {
        try {
            if (!text.contains("-")) {
                return now.minusMillis(SettingType.milliseconds(text));
            }
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw Refusal.badRequest(
                    name + " must be an age such as 15m, 2h or 7d, a date, or a time such as 2030-05-01T10:00:00Z.");
        }
    }
}
