package dev.sluice.app.runtime;

import dev.sluice.app.cluster.Background;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps the date of each running task's folder at the age of the state in it. At start Kafka Streams deletes a folder
 * that is too old, but it sets the date only on closing: a crash after a long run would cost every store.
 *
 * <p>The date is not simply now. The stores have no write-ahead log, so a crash takes each back to its last flush.
 */
final class StateDates {
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    private final Path folder;
    private final InstantSource clock;

    /** An earlier flush may hold state from before the task had caught up. */
    private final Map<String, Long> runningSince = new HashMap<>();

    StateDates(Path folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
    }

    static AutoCloseable keep(Path folder, Supplier<Set<String>> runningTasks) {
        StateDates dates = new StateDates(folder, InstantSource.system());
        Background thread = new Background("state-dates", INTERVAL, () -> dates.update(runningTasks.get()));
        thread.start();
        return thread;
    }

    void update(Set<String> runningTasks) {
        runningSince.keySet().retainAll(runningTasks);
        for (String task : runningTasks) {
            long since = runningSince.computeIfAbsent(task, started -> clock.millis());
            File home = folder.resolve(task).toFile();
            entriesOf(new File(home, "rocksdb")).stream()
                    .flatMapToLong(store -> lastFlush(store).stream())
                    .min()
                    .ifPresent(flushed -> {
                        if (flushed > since) {
                            var unused = home.setLastModified(flushed);
                        }
                    });
        }
    }

    /** Empty for a store with nothing on disk, which is read from its changelog's start and so cannot be stale. */
    private static OptionalLong lastFlush(File store) {
        return entriesOf(store).stream()
                .filter(file -> file.getName().endsWith(".sst"))
                .mapToLong(File::lastModified)
                .max();
    }

    /** Files come and go meanwhile, which is no error with this API. */
    private static List<File> entriesOf(File folder) {
        File[] entries = folder.listFiles();
        return entries == null ? List.of() : Arrays.asList(entries);
    }
}
