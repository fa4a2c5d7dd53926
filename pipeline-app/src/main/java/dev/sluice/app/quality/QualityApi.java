package dev.sluice.app.quality;

import dev.sluice.app.access.Access;
import dev.sluice.app.access.Role;
import dev.sluice.app.cluster.Background;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.http.HttpServer;
import dev.sluice.app.http.Refusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** The routes of the quality figures, which any viewer may read. */
public final class QualityApi {
    static final String REPORT = "/api/quality";
    static final String GATE = "/api/quality/gate";

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration READ_INTERVAL = Duration.ofSeconds(5);
    private static final Duration TIDY_INTERVAL = Duration.ofMinutes(10);
    private static final int MAX_REQUESTS = 24;

    private final Access access;
    private final Semaphore requests = new Semaphore(MAX_REQUESTS);
    private volatile @Nullable Archivist archivist;
    private Instant nextTidying = Instant.EPOCH;

    public QualityApi(Access access) {
        this.access = access;
    }

    /**
     * Starts to follow the topics, and returns at once. Until this is called, the routes answer 503.
     *
     * @param folder for the archive alone, which may erase it
     */
    public AutoCloseable connect(Cluster cluster, Path folder) {
        Archivist reader = new Archivist(cluster, folder, Instant.now().minus(Query.HORIZON));
        Background background = new Background("quality-archive", () -> keepUp(reader));
        background.start();
        archivist = reader;
        return () -> {
            archivist = null;
            background.close();
            reader.close();
        };
    }

    public void addTo(RoutesConfig routes) {
        routes.get(REPORT, answering(Report::new));
        routes.get(GATE, answering(Gate::new));
        routes.get("/api/quality/alerts", answering(RecentAlerts::new));
    }

    private Handler answering(BiFunction<Map<String, String>, Instant, Question> asking) {
        return request -> {
            var unused = access.admit(request, Role.VIEWER);
            Map<String, String> given = new HashMap<>();
            request.queryParamMap().forEach((name, values) -> {
                if (values.size() != 1) {
                    throw Refusal.badRequest(name + " takes one value.");
                }
                given.put(name, values.get(0));
            });
            Question question = asking.apply(given, Instant.now());
            if (!requests.tryAcquire()) {
                throw Refusal.unavailable("Too many requests are under way. Try again in a moment.");
            }
            try {
                HttpServer.answer(request, question.answer(current()));
            } finally {
                requests.release();
            }
        };
    }

    private Archive current() throws InterruptedException {
        Archivist reader = archivist;
        try {
            return (reader == null ? Optional.<Archive>empty() : reader.current(PATIENCE))
                    .orElseThrow(() -> Refusal.unavailable(
                            "This instance is still reading the metrics from Kafka. Try again in a moment."));
        } catch (KafkaException e) {
            throw Refusal.unavailable("Kafka does not answer, so the figures may be out of date. Try again.");
        }
    }

    /** Leaves little for a request to catch up on. */
    private void keepUp(Archivist reader) {
        try {
            Optional<Archive> archive = reader.current(PATIENCE);
            if (archive.isPresent()) {
                if (Instant.now().isAfter(nextTidying)) {
                    archive.get().tidy(Instant.now());
                    nextTidying = Instant.now().plus(TIDY_INTERVAL);
                }
                Thread.sleep(READ_INTERVAL.toMillis());
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
