package dev.sluice.app.cluster;

import java.io.IOException;
import java.time.Duration;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.LoggerFactory;

/** A thread that works until it is closed, and starts its work again whenever that ends. */
public final class Background implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    public interface Work {
        void run() throws IOException;
    }

    private final Thread thread;
    private volatile boolean closed;

    public Background(String name, Work work) {
        this(name, PAUSE, work);
    }

    public Background(String name, Duration pause, Work work) {
        thread = new Thread(() -> repeat(work, pause), name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** An interrupted thread could not close it. */
    public static void close(Consumer<?, ?> consumer) {
        var unused = Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(STOP_PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An outage, which the health check reports, or a group that has moved on without this member. */
    public static boolean mendsItself(Throwable failure) {
        return failure instanceof RetriableException
                || failure instanceof CommitFailedException
                || failure instanceof RebalanceInProgressException;
    }

    /** Any other failure is reported once. */
    private void repeat(Work work, Duration pause) {
        String reported = "";
        while (!closed) {
            try {
                work.run();
            } catch (IOException | RuntimeException e) {
                if (!closed && !mendsItself(e) && !reported.equals(e.toString())) {
                    reported = e.toString();
                    LoggerFactory.getLogger(Background.class)
                            .error("{} starts again after {}", thread.getName(), reported);
                }
            }
            try {
                Thread.sleep(closed ? 0 : pause.toMillis());
            } catch (InterruptedException e) {
                return;
            }
        }
    }
}
