package dev.sluice.topology.inspection;

import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * A held answer waits for two commits, one on each side of the arbiter's topic. So while answers are being held, a commit
 * comes every half interval. A task that is behind asks for none: it needs the time for its backlog.
 */
final class EarlyCommits {
    private boolean held;

    void init(ProcessingContext context) {
        long interval =
                Long.parseLong(String.valueOf(context.appConfigs().get(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG)));
        // Anchored, so that all tasks of a thread ask at once and share the commit.
        context.schedule(
                Instant.EPOCH, Duration.ofMillis(Math.max(1, interval / 2)), PunctuationType.WALL_CLOCK_TIME, now -> {
                    if (held && Math.abs(now - context.currentStreamTimeMs()) <= interval) {
                        context.commit();
                    }
                    held = false;
                });
    }

    void answerHeld() {
        held = true;
    }
}
