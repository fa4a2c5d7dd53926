package dev.sluice.app.runtime;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.http.Health;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** The running topology. */
final class Pipeline implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(15);

    private final KafkaStreams streams;
    private final CountDownLatch settled = new CountDownLatch(1);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile String failure = "see the log above";

    Pipeline(Topology topology, StreamsConfig config) {
        streams = new KafkaStreams(topology, config);
    }

    void start() {
        streams.setUncaughtExceptionHandler(this::respondTo);
        streams.setStateListener((state, before) -> {
            if (state.hasCompletedShutdown()) {
                stopped.countDown();
            }
            if (state.hasCompletedShutdown() || state == KafkaStreams.State.RUNNING) {
                settled.countDown();
            }
        });
        streams.start();
    }

    Health health() {
        return switch (streams.state()) {
            case CREATED -> Health.STARTING;
            case REBALANCING -> settled.getCount() > 0 ? Health.STARTING : Health.REBALANCING;
            case RUNNING -> Health.RUNNING;
            case PENDING_SHUTDOWN, NOT_RUNNING -> Health.STOPPING;
            case PENDING_ERROR, ERROR -> Health.FAILED;
        };
    }

    int threadsAlive() {
        return streams.metadataForLocalThreads().size();
    }

    /** The tasks whose stores have caught up with their changelogs; none during a rebalance or a restore. */
    Set<String> runningTasks() {
        return streams.state() != KafkaStreams.State.RUNNING
                ? Set.of()
                : streams.metadataForLocalThreads().stream()
                        .flatMap(thread -> thread.activeTasks().stream())
                        .map(task -> task.taskId().toString())
                        .collect(Collectors.toSet());
    }

    /** False if it stopped first. */
    boolean awaitRunning() throws InterruptedException {
        settled.await();
        return stopped.getCount() > 0;
    }

    void awaitStop() throws InterruptedException {
        stopped.await();
        if (health() == Health.FAILED) {
            throw CommandFailure.failed("the topology stopped: " + failure);
        }
    }

    /** Leaving the group spares the next start a wait for this member. */
    @Override
    public void close() {
        streams.close(CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
                .withTimeout(CLOSE_TIMEOUT));
    }

    /** An outage ends, so a new thread tries again. Anything else would only fail again. */
    private StreamThreadExceptionResponse respondTo(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof RetriableException) {
                return StreamThreadExceptionResponse.REPLACE_THREAD;
            }
            failure = cause.toString();
        }
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }
}
