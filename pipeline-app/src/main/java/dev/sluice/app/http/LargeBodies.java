package dev.sluice.app.http;

import io.javalin.http.Context;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets only a few requests hold a large body at once, so that many together cannot fill the heap. */
public final class LargeBodies {
    private static final int AT_ONCE = 2;
    private static final String HAS_TURN = LargeBodies.class.getName();

    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final int maxBytes;
    private final Duration patience;

    public LargeBodies(int maxBytes, Duration patience) {
        this.maxBytes = maxBytes;
        this.patience = patience;
    }

    /** A small body never waits. The caller must {@link #release} the request when it is done, however it ends. */
    public Body read(Context request, String... allowed) {
        return Body.of(request, maxBytes, () -> awaitTurn(request), allowed);
    }

    public void release(Context request) {
        if (request.attribute(HAS_TURN) != null) {
            turns.release();
        }
    }

    private void awaitTurn(Context request) {
        try {
            if (turns.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) {
                request.attribute(HAS_TURN, true);
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Refusal.unavailable("Too many large requests are under way. Try again in a moment.");
    }
}
