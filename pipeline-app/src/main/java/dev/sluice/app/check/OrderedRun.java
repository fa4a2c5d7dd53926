package dev.sluice.app.check;

import dev.sluice.app.input.Entry;
import dev.sluice.app.input.EventFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Judges records on every core, and gives their results in input order. One thread reads records into batches, workers
 * judge and format them, and the caller's thread takes them in turn. A bounded queue keeps the memory constant.
 */
final class OrderedRun {
    private static final int BATCH_RECORDS = 256;
    private static final int BATCH_BYTES = 1 << 17;
    private static final int WORKERS = Runtime.getRuntime().availableProcessors();

    record Batch(List<Result> results, ByteArrayOutputStream formatted) {}

    private final CompletableFuture<Batch> end = new CompletableFuture<>();
    private final BlockingQueue<CompletableFuture<Batch>> queue = new ArrayBlockingQueue<>(2 * WORKERS + 2);
    private final ExecutorService workers = Executors.newFixedThreadPool(WORKERS, OrderedRun::daemon);
    private final Function<Entry, CompletableFuture<Result>> judge;
    private final Format format;

    // Only the reading thread touches these.
    private final List<Entry> gathered = new ArrayList<>();
    private int gatheredBytes;

    /** The judge's result may come later, and no worker waits for it. */
    OrderedRun(Function<Entry, CompletableFuture<Result>> judge, Format format) {
        this.judge = judge;
        this.format = format;
    }

    /** A failure to read is thrown after the results of all that was read before it. */
    void run(EventFiles files, Consumer<Batch> sink) throws InterruptedException {
        Thread reader = daemon(() -> read(files));
        reader.start();
        try {
            for (CompletableFuture<Batch> next = queue.take(); next != end; next = queue.take()) {
                sink.accept(next.join());
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            reader.interrupt();
            workers.shutdownNow();
        }
    }

    private void read(EventFiles files) {
        CompletableFuture<Batch> last = end;
        try {
            files.read(this::gather, this::submit);
        } catch (RuntimeException | Error e) {
            last = CompletableFuture.failedFuture(e);
        }
        if (!Thread.currentThread().isInterrupted()) {
            submit();
            enqueue(last);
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
        enqueue(CompletableFuture.supplyAsync(() -> entries.stream().map(judge).toList(), workers)
                .thenCompose(pending -> CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new))
                        .thenApply(done -> formatted(pending, size))));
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

    private void enqueue(CompletableFuture<Batch> batch) {
        try {
            queue.put(batch);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "sluice-check");
        thread.setDaemon(true);
        return thread;
    }
}
