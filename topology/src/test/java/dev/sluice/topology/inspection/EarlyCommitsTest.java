package dev.sluice.topology.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EarlyCommitsTest {
    private static final long NOW = 1_000_000;

    @ParameterizedTest
    @CsvSource({"true, 30, true", "false, 30, false", "true, 5000, false", "true, -5000, false"})
    void commitsOnceForAHeldAnswerUnlessBehind(boolean held, long behind, boolean commits) {
        Properties config = new Properties();
        config.put("commit.interval.ms", "200");
        MockProcessorContext<Object, Object> context = new MockProcessorContext<>(config);
        context.setCurrentStreamTimeMs(NOW - behind);
        EarlyCommits early = new EarlyCommits();
        early.init(context);
        if (held) {
            early.answerHeld();
        }

        var tick = context.scheduledPunctuators().get(0);
        tick.getPunctuator().punctuate(NOW);
        assertThat(tick.getInterval()).isEqualTo(Duration.ofMillis(100));
        assertThat(context.committed()).isEqualTo(commits);

        context.resetCommit();
        tick.getPunctuator().punctuate(NOW);
        assertThat(context.committed()).isFalse();
    }
}
