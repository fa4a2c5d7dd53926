package dev.sluice.app.monitoring;

import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counts behind the rates, for a bounded number of groups. A group's series come and go together. */
final class GroupCounters {
    private static final Duration IDLE_LIFE = Duration.ofDays(1);

    /** A flood of labels must not keep later groups out for a day. */
    private static final Duration IDLE_LIFE_WHEN_FULL = Duration.ofMinutes(10);

    private record Meter(String name, Tags tags, Count of, String help) {
        Meter(String name, Count of, String help) {
            this(name, Tags.empty(), of, help);
        }
    }

    private record Series(List<Counter> counters, Instant lastGrown) {}

    private static final String OUTCOMES = "First outcomes of responses";
    private static final String CONVERSIONS = "Copies of delivered answers for other contract versions";
    private static final List<Meter> METERS = List.of(
            new Meter("sluice.outcomes", Tags.of("outcome", "validated"), Count.VALIDATED, OUTCOMES),
            new Meter("sluice.outcomes", Tags.of("outcome", "review"), Count.REVIEWED, OUTCOMES),
            new Meter("sluice.json.parsed", Count.JSON_PARSED, "Responses that were strict JSON"),
            new Meter("sluice.schema.valid", Count.SCHEMA_VALID, "Responses valid with no repair"),
            new Meter("sluice.repairs.tried", Count.REPAIRS_TRIED, "Repairs applied or attempted"),
            new Meter("sluice.repairs.succeeded", Count.REPAIRS_SUCCEEDED, "Repairs that ended validated"),
            new Meter("sluice.model.completions", Count.MODEL_COMPLETIONS, "Replies of the repair model"),
            new Meter("sluice.deprecated", Count.DEPRECATED, "Responses for a deprecated contract"),
            new Meter("sluice.conversions", Tags.of("result", "converted"), Count.CONVERTED, CONVERSIONS),
            new Meter("sluice.conversions", Tags.of("result", "failed"), Count.CONVERSIONS_FAILED, CONVERSIONS));

    private final MeterRegistry registry;
    private final int maxGroups;

    /** The longest idle first. */
    private final Map<Tags, Series> groups = new LinkedHashMap<>();

    GroupCounters(MeterRegistry registry, int maxGroups) {
        this.registry = registry;
        this.maxGroups = maxGroups;
    }

    void add(Group of, Counts delta, Instant now) {
        if (METERS.stream().allMatch(meter -> delta.get(meter.of()) == 0)) {
            return;
        }
        Tags group = admit(Labels.of(of), now);
        Series before = groups.remove(group);
        List<Counter> counters = before == null ? register(group) : before.counters();
        groups.put(group, new Series(counters, now));
        for (int i = 0; i < METERS.size(); i++) {
            counters.get(i).increment((double) delta.get(METERS.get(i).of()));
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
        return METERS.stream()
                .map(meter -> Counter.builder(meter.name())
                        .description(meter.help())
                        .tags(group.and(meter.tags()))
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
