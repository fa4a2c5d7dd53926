package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.guarantees.Deployment.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The short form of the suite. A failed test keeps its folder, which has the log of every process. */
class GuaranteesIT {
    private static final Traffic TRAFFIC = new Traffic(Long.getLong("sluice.test.seed", 1), 0.3);
    private static final Traffic WITH_REPLAYS = new Traffic(TRAFFIC.seed(), TRAFFIC.trouble(), 600);
    private static final int PER_SECOND = 200;
    private static final int FEW = 200;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    @Test
    @Timeout(600)
    void aClusterKeepsEveryPromiseThroughFaults() throws Exception {
        survive(
                Shape.WITH_REGISTRY,
                List.of(
                        Fault.REGISTRY_OUTAGE,
                        Fault.PROVIDER_RUBBISH,
                        Fault.PROVIDER_FAILS,
                        Fault.KILL,
                        Fault.JOIN,
                        Fault.ZOMBIE,
                        Fault.BROKER_KILL,
                        Fault.KILL_AND_WIPE,
                        Fault.LEAVE,
                        Fault.PROVIDER_HANGS));
    }

    @Test
    void devKeepsEveryPromiseWhenKilledWithItsBroker() throws Exception {
        survive(Shape.DEV, List.of(Fault.KILL));
    }

    /** No offset is committed before the kill, so every input is processed again. */
    @Test
    void withExactlyOnceOffTheCheckerFindsRepeats() throws Exception {
        Shape careless = Shape.DEV.with(
                " --set kafka.processing.guarantee=at_least_once --set kafka.commit.interval.ms=3600000");
        try (Trial trial = new Trial(home, careless, new Traffic(TRAFFIC.seed(), 0))) {
            trial.start(PER_SECOND, FEW);
            trial.await("all are delivered", () -> trial.checker().caughtUpTo() >= FEW);
            assertThat(trial.checker().violations()).isEmpty();
            Fault.KILL.strike(trial);
            assertThat(awaitViolations(trial))
                    .anyMatch(found -> found.matches("AccountedFor: .* second first outcome"));
        }
    }

    /** The worker's committed offset is what says that a call has been made. */
    @Test
    void withTheClaimRemovedTheCheckerFindsASecondCompletion() throws Exception {
        try (Trial trial = new Trial(home, Shape.CLUSTER.with(" --set repair.deadline=1h"), TRAFFIC)) {
            trial.start(PER_SECOND, FEW);
            trial.await("all are sent", () -> trial.checker().inputs() == FEW);
            trial.await("all is settled", () -> trial.checker().findings().isEmpty());
            Instance instance = trial.anyInstance();
            trial.deployment().stop(instance);
            Cluster cluster = trial.deployment().cluster();
            try (Admin admin = cluster.admin()) {
                var start = Map.of(new TopicPartition(cluster.topics().repairRequests(), 0), new OffsetAndMetadata(0));
                Cluster.await(admin.alterConsumerGroupOffsets(cluster.topics().prefix() + "-repair-worker", start)
                        .all());
            }
            trial.deployment().start(instance.data());
            assertThat(awaitViolations(trial)).allMatch(found -> found.matches("OneAttempt: .* second completion"));
        }
    }

    private void survive(Shape shape, List<Fault> faults) throws Exception {
        try (Trial trial = new Trial(home, shape, WITH_REPLAYS)) {
            trial.start(PER_SECOND, Integer.MAX_VALUE);
            trial.startReviewers();
            for (Fault fault : faults) {
                trial.survive(fault);
            }
            trial.await(
                    "every path is taken",
                    () -> trial.checker()
                            .seen()
                            .keySet()
                            .containsAll(List.of(
                                    "route model_repair",
                                    "route review",
                                    "held unfaithful",
                                    "copy",
                                    "rejected",
                                    "replay TOO_STRICT",
                                    "replay TOO_EARLY")));
            assertThat(trial.finish()).as("with %s", WITH_REPLAYS).isEmpty();
        }
    }

    private static List<String> awaitViolations(Trial trial) {
        trial.await("the checker objects", () -> !trial.checker().violations().isEmpty());
        return trial.checker().violations();
    }
}
