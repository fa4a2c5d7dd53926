package dev.sluice.app.check;

import dev.sluice.app.input.Entry;
import dev.sluice.app.input.EventFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges records on every core, and gives their results in input order. One thread reads records into batches, workers
 * judge and format them, and the caller's thread takes them in turn. Reading runs only so far ahead, which keeps
 * the memory constant.
 */
final class OrderedRun {
    private static final int BATCH_RECORDS = 256;
    private static final int BATCH_BYTES = 1 << 17;
    private static final int WORKERS = Runtime.getRuntime().availableProcessors();

    private static final int LEAST_BATCHES_AHEAD = 2 * WORKERS + 2;
    private static final int LEAST_WEIGHT = 1 << 12;

    /** Far enough that the calls for later records overlap the one that is awaited. */
    private static final int BYTES_AHEAD_OF_REPAIRS = 1 << 23;

    /** A tree can take fifty times the bytes of its text, so in a small heap large records go one at a time. */
    private static final int BYTES_IN_MEMORY =
            (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 128);

    record Batch(List<Result> results, ByteArrayOutputStream formatted) {}

    /** The weight is the batch's share of the room ahead, and the bytes are its share of the memory. */
    private record Queued(CompletableFuture<Batch> batch, int weight, int bytes) {}

    private final Queued end = new Queued(new CompletableFuture<>(), 0, 0);
    private final BlockingQueue<Queued> queue = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(LEAST_BATCHES_AHEAD * BATCH_BYTES);
    private final Semaphore memory = new Semaphore(BYTES_IN_MEMORY);
    private volatile int greatestWeight = BATCH_BYTES;
    private final ExecutorService workers = Executors.newFixedThreadPool(WORKERS, OrderedRun::daemon);
    private final Function<Entry, Result> judge;
    private final Function<Result, CompletableFuture<Result>> mend;
    private final Format format;

    // Only the reading thread touches these.
    private final List<Entry> gathered = new ArrayList<>();
    private int gatheredBytes;
    private CompletableFuture<?> lastTurn = CompletableFuture.completedFuture(null);

    /** Results go to the repairs in input order, and no worker waits for one. */
    OrderedRun(Function<Entry, Result> judge, @Nullable Repairs repairs, Format format) {
        if (repairs != null) {
            repairs.onFirstCall(this::widen);
        }
        this.mend = repairs == null ? CompletableFuture::completedFuture : repairs::mend;
        this.judge = judge;
        this.format = format;
    }

    /** Not from the start: results that wait in a long queue outlive the young heap, which slows a run with no calls. */
    private void widen() {
        room.release(BYTES_AHEAD_OF_REPAIRS);
        greatestWeight = BATCH_BYTES + BYTES_AHEAD_OF_REPAIRS / LEAST_BATCHES_AHEAD;
    }

    /** A failure to read is thrown after the results of all that was read before it. */
    void run(EventFiles files, Consumer<Batch> sink) throws InterruptedException {
        Thread reader = daemon(() -> read(files));
        reader.start();
        try {
            while (pass(queue.take(), sink)) {}
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            reader.interrupt();
            workers.shutdownNow();
        }
    }

    /** False at the end. A method of its own, so that nothing holds a batch while the next is awaited. */
    private boolean pass(Queued next, Consumer<Batch> sink) {
        if (next.equals(end)) {
            return false;
        }
        sink.accept(next.batch().join());
        room.release(next.weight());
        memory.release(next.bytes());
        return true;
    }

    private void read(EventFiles files) {
        Queued last = end;
        try {
            files.read(this::gather, this::submit);
        } catch (RuntimeException | Error e) {
            last = new Queued(CompletableFuture.failedFuture(e), 0, 0);
        }
        if (!Thread.currentThread().isInterrupted()) {
            submit();
            queue.add(last);
        }
    }

    private void gather(Entry entry) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        gathered.add(entry);
        gatheredBytes += entry.size();
        if (gathered.size() >= BATCH_RECORDS || gatheredBytes >= BATCH_BYTES) {
            submit();
        }
    }

    private void submit() {
        if (gathered.isEmpty()) {
            return;
        }
        List<Entry> entries = List.copyOf(gathered);
        int size = gatheredBytes;
        gathered.clear();
        gatheredBytes = 0;
        int weight = Math.min(Math.max(size, LEAST_WEIGHT), greatestWeight);
        int bytes = Math.min(size, BYTES_IN_MEMORY);
        try {
            room.acquire(weight);
            memory.acquire(bytes);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        var turn = CompletableFuture.supplyAsync(
                        () -> entries.stream().map(judge).toList(), workers)
                .thenCombine(
                        lastTurn,
                        (results, before) -> results.stream().map(mend).toList());
        lastTurn = turn.thenRun(() -> {});
        queue.add(new Queued(
                turn.thenCompose(pending -> CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new))
                        .thenApplyAsync(done -> formatted(pending, size), workers)),
                weight,
                bytes));
    }

    private Batch formatted(List<CompletableFuture<Result>> done, int inputBytes) {
        List<Result> results = done.stream().map(CompletableFuture::join).toList();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(2 * inputBytes);
        try {
            format.write(results, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Batch(results, bytes);
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "sluice-check");
        thread.setDaemon(true);
        return thread;
    }
}
