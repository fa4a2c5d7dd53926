package dev.sluice.app.monitoring;

import dev.sluice.events.MetricsRecord;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The counts behind the rates, for a bounded number of groups. A group's series come and go together. */
final class GroupCounters {
    private static final Duration IDLE_LIFE = Duration.ofDays(1);

    /** A flood of labels must not keep later groups out for a day. */
    private static final Duration IDLE_LIFE_WHEN_FULL = Duration.ofMinutes(10);

    private record Count(String name, Tags tags, ToLongFunction<MetricsRecord> of, String help) {
        Count(String name, ToLongFunction<MetricsRecord> of, String help) {
            this(name, Tags.empty(), of, help);
        }
    }

    private record Series(List<Counter> counters, Instant lastGrown) {}

    private static final String OUTCOMES = "First outcomes of responses";
    private static final String CONVERSIONS = "Copies of delivered answers for other contract versions";
    private static final List<Count> COUNTS = List.of(
            new Count("sluice.outcomes", Tags.of("outcome", "validated"), MetricsRecord::getValidated, OUTCOMES),
            new Count("sluice.outcomes", Tags.of("outcome", "review"), MetricsRecord::getReviewed, OUTCOMES),
            new Count("sluice.json.parsed", MetricsRecord::getJsonParsed, "Responses that were strict JSON"),
            new Count("sluice.schema.valid", MetricsRecord::getSchemaValid, "Responses valid with no repair"),
            new Count("sluice.repairs.tried", MetricsRecord::getRepairsTried, "Repairs applied or attempted"),
            new Count("sluice.repairs.succeeded", MetricsRecord::getRepairsSucceeded, "Repairs that ended validated"),
            new Count("sluice.model.completions", MetricsRecord::getModelCompletions, "Replies of the repair model"),
            new Count("sluice.deprecated", MetricsRecord::getDeprecated, "Responses for a deprecated contract"),
            new Count("sluice.conversions", Tags.of("result", "converted"), MetricsRecord::getConverted, CONVERSIONS),
            new Count(
                    "sluice.conversions",
                    Tags.of("result", "failed"),
                    MetricsRecord::getConversionsFailed,
                    CONVERSIONS));

    private final MeterRegistry registry;
    private final int maxGroups;

    /** The longest idle first. */
    private final Map<Tags, Series> groups = new LinkedHashMap<>();

    GroupCounters(MeterRegistry registry, int maxGroups) {
        this.registry = registry;
        this.maxGroups = maxGroups;
    }

    void add(MetricsRecord delta, Instant now) {
        if (COUNTS.stream().allMatch(count -> count.of().applyAsLong(delta) == 0)) {
            return;
        }
        Tags group = admit(
                Labels.of(delta.getModel(), delta.getPromptVersion(), delta.getSchemaName(), delta.getSchemaVersion()),
                now);
        Series before = groups.remove(group);
        List<Counter> counters = before == null ? register(group) : before.counters();
        groups.put(group, new Series(counters, now));
        for (int i = 0; i < COUNTS.size(); i++) {
            counters.get(i).increment((double) COUNTS.get(i).of().applyAsLong(delta));
        }
    }

    void expire(Instant now) {
        dropIdleSince(now.minus(IDLE_LIFE));
    }

    private Tags admit(Tags group, Instant now) {
        if (groups.containsKey(group)) {
            return group;
        }
        if (isFull()) {
            dropIdleSince(now.minus(IDLE_LIFE_WHEN_FULL));
        }
        return isFull() ? Labels.OTHER : group;
    }

    private boolean isFull() {
        return groups.size() - (groups.containsKey(Labels.OTHER) ? 1 : 0) >= maxGroups;
    }

    private List<Counter> register(Tags group) {
        return COUNTS.stream()
                .map(count -> Counter.builder(count.name())
                        .description(count.help())
                        .tags(group.and(count.tags()))
                        .register(registry))
                .toList();
    }

    private void dropIdleSince(Instant time) {
        for (Iterator<Series> idlest = groups.values().iterator(); idlest.hasNext(); ) {
            Series series = idlest.next();
            if (series.lastGrown().isAfter(time)) {
                return;
            }
            series.counters().forEach(registry::remove);
            idlest.remove();
        }
    }
}
