package dev.sluice.app.registry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches writers' schemas on a thread of its own, the most wanted first, and keeps them with no expiry, so that they
 * outlast an outage. Only {@link #fetch} waits.
 */
final class Lookups implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);
    private static final long CACHED_CHARS = 32L << 20;
    private static final int MAX_WANTED = 1_000;
    private static final int MAX_REMEMBERED = 100_000;

    /** A record may reach Sluice before its schema has reached every server of the registry. */
    private static final Duration REPLICA_LAG = Duration.ofSeconds(1);

    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(2);

    /** At most 25 misses a second: a third of the reads that Confluent Cloud allows. */
    private static final Duration AFTER_MISS = Duration.ofMillis(40);

    private static final Duration AFTER_FAILURE = Duration.ofMillis(500);

    private final SchemaRegistry registry;
    private final Cache<SchemaId, Writer> known = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARS)
            .<SchemaId, Writer>weigher((id, writer) -> 256 + (writer instanceof Writer.Avro avro ? avro.chars() : 0))
            .build();

    /** How often each was asked for. */
    private final Cache<SchemaId, Long> wanted =
            Caffeine.newBuilder().maximumSize(MAX_WANTED).build();

    /** When the last look-up that found nothing began. */
    private final Cache<SchemaId, Long> missed =
            Caffeine.newBuilder().maximumSize(MAX_REMEMBERED).build();

    private final Cache<SchemaId, Boolean> resting =
            Caffeine.newBuilder().expireAfterWrite(BETWEEN_TRIES).build();
    private final Semaphore news = new Semaphore(0);
    private final Thread thread = new Thread(this::run, "schema-look-ups");
    private boolean troubled;

    /** When the last look-up that failed began. */
    private volatile long failedAt = Long.MIN_VALUE;

    Lookups(SchemaRegistry registry) {
        this.registry = registry;
        thread.setDaemon(true);
        thread.start();
    }

    @Nullable
    Writer known(SchemaId id) {
        return known.getIfPresent(id);
    }

    /** An older miss does not count, since ids are given out in turn and this one may have been since. */
    boolean isMissing(SchemaId id, long since) {
        Long asked = missed.getIfPresent(id);
        return asked != null && asked >= since + REPLICA_LAG.toMillis();
    }

    /** Only a try counts: after a long stop of Sluice, a record that has waited all that time still gets one. */
    boolean hasFailedSince(long time) {
        return failedAt >= time;
    }

    void want(SchemaId id) {
        if (resting.getIfPresent(id) == null && wanted.asMap().merge(id, 1L, Long::sum) == 1) {
            news.release();
        }
    }

    /** Waits for the registry. Null if that does not know the id. */
    @Nullable
    Writer fetch(SchemaId id) {
        long asked = System.currentTimeMillis();
        Optional<Writer> writer = Writer.fetch(registry, id);
        writer.ifPresentOrElse(found -> known.put(id, found), () -> missed.put(id, asked));
        return writer.orElse(null);
    }

    private void run() {
        try {
            while (true) {
                news.drainPermits();
                Optional<SchemaId> next = wanted.asMap().entrySet().stream()
                        .max(Comparator.comparing(Map.Entry::getValue))
                        .map(Map.Entry::getKey);
                if (next.isPresent()) {
                    TimeUnit.MILLISECONDS.sleep(attempt(next.get()).toMillis());
                } else {
                    news.acquire();
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives the pause before the next. */
    private Duration attempt(SchemaId id) {
        long asked = System.currentTimeMillis();
        try {
            Writer writer = fetch(id);
            if (troubled) {
                LOG.warn("The schema registry answers again");
                troubled = false;
            }
            return writer != null ? Duration.ZERO : AFTER_MISS;
        } catch (RuntimeException e) {
            failedAt = asked;
            if (!troubled && !thread.isInterrupted()) {
                troubled = true;
                LOG.warn("Records of the schema with {} wait until it can be looked up: {}", id, e.getMessage());
            }
            return AFTER_FAILURE;
        } finally {
            resting.put(id, true);
            wanted.invalidate(id);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
