package dev.sluice.app.cluster;

import java.io.IOException;
import java.time.Duration;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.LoggerFactory;

/** A thread that reads from Kafka until it is closed, and starts its work again whenever that ends. */
public final class Background implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    public interface Work {
        void run() throws IOException;
    }

    private final Thread thread;
    private volatile boolean closed;

    public Background(String name, Work work) {
        thread = new Thread(() -> repeat(work), name);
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

    /** An outage is reported by the health check, and any other failure once. */
    private void repeat(Work work) {
        String reported = "";
        while (!closed) {
            try {
                work.run();
            } catch (IOException | RuntimeException e) {
                if (!closed && !(e instanceof RetriableException) && !reported.equals(e.toString())) {
                    reported = e.toString();
                    LoggerFactory.getLogger(Background.class)
                            .error("{} starts again after {}", thread.getName(), reported);
                }
            }
            try {
                Thread.sleep(closed ? 0 : PAUSE.toMillis());
            } catch (InterruptedException e) {
                return;
            }
        }
    }
}
