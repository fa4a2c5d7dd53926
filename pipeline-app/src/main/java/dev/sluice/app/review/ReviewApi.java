package dev.sluice.app.review;

import dev.sluice.app.access.Access;
import dev.sluice.app.access.Caller;
import dev.sluice.app.access.Role;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.http.Body;
import dev.sluice.app.http.HttpServer;
import dev.sluice.app.http.LargeBodies;
import dev.sluice.app.http.Refusal;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Limits;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes of the review queue. Each names the role that it needs. */
public final class ReviewApi {
    /** Fewer than the server has threads, so that health is still answered while these wait for Kafka. */
    private static final int MAX_REQUESTS = 160;

    private static final String ITEM = "/api/reviews/{id}";

    private record Parts(Lookups lookups, Decisions decisions) {}

    private interface Work {
        void run(Context request, Caller caller) throws InterruptedException, IOException;
    }

    private interface Answer {
        Object to(Context request, Caller caller) throws InterruptedException;
    }

    private final Access access;
    private final Semaphore requests = new Semaphore(MAX_REQUESTS);
    private final LargeBodies bodies = new LargeBodies(Limits.MAX_EVENT_BYTES, Duration.ofSeconds(10));
    private volatile @Nullable Parts parts;

    public ReviewApi(Access access) {
        this.access = access;
    }

    /**
     * Starts to follow the queue, and returns at once. Until this is called, the routes answer 503.
     *
     * @param folder for the index alone, which may erase it
     */
    public AutoCloseable connect(Cluster cluster, Path folder, Supplier<Contracts> contracts) {
        Replica replica = Replica.start(cluster, folder);
        ArbiterLine arbiter = ArbiterLine.start(cluster);
        parts = new Parts(new Lookups(replica, new Checks(contracts)), new Decisions(arbiter, replica));
        return () -> {
            parts = null;
            arbiter.close();
            replica.close();
        };
    }

    /** As far as this instance has read the queue. Empty while it has no index. */
    public Optional<Backlog> backlog() {
        return Optional.ofNullable(parts)
                .flatMap(connected -> connected.lookups().replica().recent())
                .map(index -> Backlog.of(index, Instant.now()));
    }

    /** Whether an item may be waiting under this request's key. Answers from memory, and yes where it cannot tell. */
    public boolean mayHold(String requestKey) {
        Parts connected = parts;
        return connected == null || connected.lookups().replica().mayHold(requestKey);
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/api/reviews", view((request, caller) -> lookups().list(request)));
        routes.get("/api/reviews/summary", view((request, caller) -> lookups().summary(request)));
        routes.get(
                "/api/reviews/export",
                guarded(Role.VIEWER, (request, caller) -> lookups().export(request)));
        routes.get(ITEM, view((request, caller) -> lookups().item(idIn(request))));
        routes.post(ITEM + "/check", view(this::check));
        routes.get("/api/trail", view((request, caller) -> lookups().trail(request)));
        routes.get("/api/contracts/{name}/{version}", view(this::contract));
        routes.post(ITEM + "/decision", change(this::decide));
        routes.post(
                ITEM + "/claim", change((request, caller) -> parts().decisions().claim(idIn(request), caller)));
        routes.delete(
                ITEM + "/claim", change((request, caller) -> parts().decisions().release(idIn(request), caller)));
        routes.post("/api/reviews/reject", change(this::rejectAll));
        routes.post("/api/reviews/replay", guarded(Role.OPERATOR, this::replayAll));
    }

    static Refusal noSuchItem() {
        return Refusal.notFound("There is no such item in the queue.");
    }

    private Object check(Context request, Caller caller) throws InterruptedException {
        Draft draft = Draft.in(bodies.read(request, "payload", "payload_text"))
                .orElseThrow(() -> Refusal.badRequest("Give payload_text or payload."));
        return lookups().check(idIn(request), draft);
    }

    private Object contract(Context request, Caller caller) {
        return lookups().contract(new ContractId(request.pathParam("name"), request.pathParam("version")));
    }

    private Object decide(Context request, Caller caller) throws InterruptedException {
        Body body = bodies.read(request, "action", "payload", "payload_text", "comment", "decision_id");
        return parts().decisions().decide(idIn(request), caller, body);
    }

    private Object rejectAll(Context request, Caller caller) throws InterruptedException {
        Body body = bodies.read(request, "review_ids", "comment", "decision_id");
        return parts().decisions().rejectAll(caller, body);
    }

    private void replayAll(Context request, Caller caller) throws InterruptedException {
        Body body = bodies.read(request, "review_ids", "decision_id");
        // Anything but a plain no is a dry run, so that a slip changes nothing.
        String dryRun = request.queryParam("dry_run");
        HttpServer.answer(
                request, parts().decisions().replayAll(caller, body, dryRun != null && !dryRun.equals("false")));
    }

    private Handler view(Answer answer) {
        return guarded(Role.VIEWER, (request, caller) -> HttpServer.answer(request, answer.to(request, caller)));
    }

    private Handler change(Answer answer) {
        return guarded(Role.REVIEWER, (request, caller) -> HttpServer.answer(request, answer.to(request, caller)));
    }

    private Handler guarded(Role role, Work work) {
        return request -> {
            Caller caller = access.admit(request, role);
            if (!requests.tryAcquire()) {
                throw Refusal.unavailable("Too many requests are under way. Try again in a moment.");
            }
            try {
                work.run(request, caller);
            } finally {
                bodies.release(request);
                requests.release();
            }
        };
    }

    private Lookups lookups() {
        return parts().lookups();
    }

    private Parts parts() {
        Parts connected = parts;
        if (connected == null) {
            throw Refusal.unavailable("Sluice is starting or stopping. Try again in a moment.");
        }
        return connected;
    }

    private static String idIn(Context request) {
        return request.pathParam("id");
    }
}
