package dev.sluice.app.guarantees;

import dev.sluice.app.it.SluiceProcess;
import dev.sluice.app.provider.ScriptedProvider;
import dev.sluice.app.provider.ScriptedProvider.Request;
import dev.sluice.app.provider.ScriptedProvider.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** The repair model. Even when well, it takes a moment and changes a fact in one reply of five. */
final class Model implements AutoCloseable {
    private static final Pattern REQUEST_ID = Pattern.compile("job\\d+");
    private static final int BUSY = 503;

    enum Mood {
        WELL,
        HANGS,
        FAILS,
        RUBBISH
    }

    private final Traffic traffic;
    private final Checker checker;
    private final ScriptedProvider provider = new ScriptedProvider().answer(this::answer);
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Mood mood = Mood.WELL;

    Model(Traffic traffic, Checker checker) {
        this.traffic = traffic;
        this.checker = checker;
    }

    String address() {
        return provider.address();
    }

    void turn(Mood next) {
        mood = next;
    }

    int calls() {
        return calls.get();
    }

    @Override
    public void close() {
        provider.close();
    }

    private Response answer(Request request) {
        provider.forget();
        String id = REQUEST_ID
                .matcher(request.body().toString())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        Job job = traffic.job(Job.numberOf(id));
        Response response = respond(job, calls.incrementAndGet());
        // Only a provider that says it is busy is known to have made no completion.
        if (response.status() != BUSY) {
            checker.seeCall(job);
        }
        return response;
    }

    private Response respond(Job job, int call) {
        String document = job.document(job.version(), job.amount());
        return switch (mood) {
            case WELL ->
                Response.reply(job.document(job.version(), job.amount() + (job.number() % 5 == 0 ? 1 : 0)))
                        .after(Duration.ofMillis(job.amount() / 4));
            case HANGS -> Response.reply(document).after(SluiceProcess.PATIENCE);
            case FAILS ->
                List.of(Response.status(500, "{}"), Response.hangUp(), Response.status(BUSY, "{}"))
                        .get(call % 3);
            case RUBBISH ->
                List.of(
                                Response.status(200, "<html>"),
                                Response.reply("I would rather not."),
                                Response.reply(document.replace(job.requestId(), "job0")),
                                Response.reply(document.substring(0, document.length() - 3) + "}"),
                                Response.reply(document.substring(0, 30), "length"))
                        .get(call % 5);
        };
    }
}
