package dev.sluice.app.provider;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Setting;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.RepairTask;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * The repair model. Each task gets at most one completion. Safe on any thread. It starts every call at once: the caller
 * keeps to {@code repair.concurrency} and to the budget.
 */
public final class Provider implements AutoCloseable {
    /** For what a provider adds to a prompt: its chat template, and its own words on constrained output. */
    private static final int OVERHEAD_TOKENS = 512;

    private final Endpoint endpoint;
    private final Requests requests;
    private final Duration timeout;
    private final int maxOutputTokens;
    private final ExecutorService calls = Executors.newCachedThreadPool(new BasicThreadFactory.Builder()
            .namingPattern("sluice-repair-call")
            .daemon(true)
            .build());

    private Provider(Api api, Settings settings) {
        endpoint = new Endpoint(
                api,
                settings.find(Catalog.REPAIR_BASE_URL).orElse(api.ownService()),
                new ApiKey(settings.find(Catalog.REPAIR_API_KEY).orElse("")));
        timeout = settings.get(Catalog.REPAIR_TIMEOUT);
        maxOutputTokens = settings.get(Catalog.REPAIR_MAX_OUTPUT_TOKENS);
        requests = new Requests(api, settings.get(Catalog.REPAIR_MODEL), maxOutputTokens);
    }

    /**
     * Empty where no provider is set.
     *
     * @throws CommandFailure if the settings name a provider and lack what it needs
     */
    public static Optional<Provider> from(Settings settings) {
        Optional<String> name = settings.find(Catalog.REPAIR_PROVIDER);
        if (name.isEmpty()) {
            return Optional.empty();
        }
        require(settings, "a model", Catalog.REPAIR_MODEL);
        require(
                settings,
                "a key, or the address of a server that needs none",
                Catalog.REPAIR_API_KEY,
                Catalog.REPAIR_BASE_URL);
        return Optional.of(new Provider(name.get().equals("openai") ? Api.OPENAI : Api.ANTHROPIC, settings));
    }

    private static void require(Settings settings, String what, Setting<?>... anyOf) {
        if (Stream.of(anyOf).noneMatch(settings::isSet)) {
            throw CommandFailure.usage("repair.provider is set, and needs " + what + ": set "
                    + String.join(
                            " or ", Stream.of(anyOf).map(Setting::variable).toList()));
        }
    }

    /** The most tokens that the task can cost, prompt and reply together. No token is shorter than a byte. */
    public long worstCaseTokens(RepairTask task) {
        return (long) requests.body(task, requests.firstForm(task)).length + OVERHEAD_TOKENS + maxOutputTokens;
    }

    /** Never blocks and never completes exceptionally. Ends within {@code repair.timeout}. */
    public CompletableFuture<Completion> complete(RepairTask task) {
        return complete(task, timeout);
    }

    /** The same, for a caller who has less time than that. */
    public CompletableFuture<Completion> complete(RepairTask task, Duration timeLeft) {
        Call call = new Call(endpoint, requests, task, timeLeft.compareTo(timeout) < 0 ? timeLeft : timeout);
        try {
            // Only the class is told, since a message could quote the request.
            return CompletableFuture.supplyAsync(call::run, calls)
                    .exceptionally(e -> call.failed(
                            Failure.PROVIDER_ERROR,
                            "the call failed within Sluice: "
                                    + (e.getCause() == null ? e : e.getCause())
                                            .getClass()
                                            .getName(),
                            true));
        } catch (RejectedExecutionException e) {
            return CompletableFuture.completedFuture(call.failed(Failure.PROVIDER_DOWN, "Sluice is stopping", false));
        }
    }

    /** Ends the calls that are under way, as failures. */
    @Override
    public void close() {
        calls.shutdownNow();
    }
}
