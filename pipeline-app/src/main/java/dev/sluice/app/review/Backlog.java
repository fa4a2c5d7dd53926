package dev.sluice.app.review;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/**
 * The held answers that wait for a reviewer. Audit samples are not among them.
 *
 * @param oldestAge zero when none waits
 */
public record Backlog(long items, Duration oldestAge) {
    static Backlog of(Index index, Instant now) {
        Filter waiting = new Filter(Map.of(), now);
        LongAdder items = new LongAdder();
        index.count(waiting, (facets, count) -> items.add(count));
        long age = index.page(waiting, "", 1).stream()
                .mapToLong(oldest -> now.toEpochMilli() - oldest.arrival())
                .reduce(0, Math::max);
        return new Backlog(items.sum(), Duration.ofMillis(age));
    }
}
