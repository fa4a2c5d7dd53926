package dev.sluice.engine.regex;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs the rare job that recurses further than a caller's stack can be trusted to allow. */
public final class DeepStack {
    private static final long STACK_BYTES = 64L << 20;

    private DeepStack() {}

    /** Runs the job on a thread of its own, and waits for it.
     *
     * @throws TooComplexException if even the large stack is too small */
    public static <T> T call(Supplier<T> job) {
        try {
            return CompletableFuture.supplyAsync(
                            job, task -> new Thread(null, task, "sluice-deep-stack", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw new TooComplexException();
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
