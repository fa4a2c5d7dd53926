package dev.sluice.app.runtime;

import dev.sluice.app.cli.Terminal;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contracts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the contracts in step with their source. It polls, since file events miss links that are swapped and
 * network mounts. A change is loaded once the files have stood still, and counts only if they still do afterwards.
 */
final class ContractWatch implements Supplier<Contracts>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ContractWatch.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final int LOOKS_TO_SETTLE = 2;
    private static final int LOOKS_TO_RETRY = 10;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread watcher = new Thread(work, "contract-watch");
        watcher.setDaemon(true);
        return watcher;
    });
    private final ContractSource source;
    private final Consumer<Contracts> prepare;
    private volatile Contracts.Revision current;
    private List<String> seen = List.of();
    private @Nullable List<String> loaded;
    private int looksToWait;
    private volatile long knownAt;

    /** {@code prepare} makes the topics of new contracts before those are put in force, or throws. */
    ContractWatch(ContractSource source, Contracts first, Consumer<Contracts> prepare) {
        this.source = source;
        this.knownAt = source.readAt();
        this.prepare = prepare;
        this.current = new Contracts.Revision(first, List.of());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A look catches its own failures.
    void start() {
        thread.scheduleWithFixedDelay(this::look, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public Contracts get() {
        return current.contracts();
    }

    /** Why the contracts in force are not those of the files; empty when they are. */
    List<String> faults() {
        return current.faults();
    }

    /** When the source was last seen to have no contract but those in force. */
    long knownAt() {
        return knownAt;
    }

    void look() {
        List<String> files = source.fingerprint();
        if (!files.equals(seen)) {
            seen = files;
            looksToWait = LOOKS_TO_SETTLE;
        } else if (!files.equals(loaded) && --looksToWait <= 0) {
            try {
                reload(files);
            } catch (RuntimeException | StackOverflowError e) {
                looksToWait = LOOKS_TO_RETRY;
                publish(new Contracts.Revision(get(), List.of(String.valueOf(e.getMessage()))));
                // So that the fault is cleared even if the source comes back as it was.
                loaded = List.of("failed");
            }
        }
        if (files.equals(loaded)) {
            knownAt = source.readAt();
        }
    }

    private void reload(List<String> files) {
        Contracts.Revision revision = get().revise(source.read());
        if (!files.equals(source.fingerprint())) {
            return;
        }
        if (revision.contracts().all().stream().anyMatch(contract -> get().find(contract.id()) == null)) {
            prepare.accept(revision.contracts());
        }
        if (loaded != null && revision.faults().isEmpty()) {
            LOG.info("Reloaded {} contracts from {}", revision.contracts().all().size(), source);
        }
        publish(revision);
        loaded = files;
    }

    private void publish(Contracts.Revision revision) {
        if (!revision.faults().isEmpty() && !revision.faults().equals(faults())) {
            LOG.warn(
                    "Not every contract in {} could be reloaded, so the last good version of each stays in force: {}",
                    source,
                    Terminal.printable(String.join("; ", revision.faults())));
        }
        current = revision;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
