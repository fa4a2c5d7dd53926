package dev.sluice.app.monitoring;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import io.micrometer.core.instrument.Counter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupCountersTest {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final GroupCounters counters = new GroupCounters(registry, 2);

    @Test
    void aFloodOfLabelsCountsAsOtherUntilGroupsFallIdle() {
        for (int i = 0; i < 100; i++) {
            add("m" + i, 0);
        }
        add("m0", 9);
        assertThat(validated()).isEqualTo(Map.of("m0", 2.0, "m1", 1.0, "other", 98.0));
        add("later", 11);
        assertThat(validated()).isEqualTo(Map.of("m0", 2.0, "later", 1.0));
    }

    @Test
    void aGroupGoesAfterAnIdleDayAndStartsAgainFromZero() {
        add("idle", 0);
        add("busy", 0);
        add("busy", 60);
        counters.expire(minute(24 * 60 + 1));
        assertThat(registry.scrape()).contains("busy").doesNotContain("idle");
        add("idle", 24 * 60 + 2);
        assertThat(validated()).isEqualTo(Map.of("idle", 1.0, "busy", 2.0));
    }

    @Test
    void namesThatAreSentAlikeShareASeries() {
        add("m\ud800", 0);
        add("m\ud801", 0);
        assertThat(validated()).isEqualTo(Map.of("m?", 2.0));
    }

    private void add(String model, int minute) {
        counters.add(new Group(model, "v1", "note", "v1"), new Counts().add(Count.VALIDATED, 1), minute(minute));
    }

    private static Instant minute(int number) {
        return Instant.EPOCH.plus(Duration.ofMinutes(number));
    }

    private Map<String, Double> validated() {
        return registry.get("sluice.outcomes").tag("outcome", "validated").counters().stream()
                .collect(toMap(counter -> counter.getId().getTag("model"), Counter::count));
    }
}
