package dev.sluice.app.monitoring;

import dev.sluice.app.http.Health;
import dev.sluice.app.repair.RepairCounters;
import dev.sluice.app.review.Backlog;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Figures that other parts keep, read at each scrape. One that this instance does not know is NaN, never 0. */
public final class Gauges {
    private final MeterRegistry registry;

    Gauges(MeterRegistry registry) {
        this.registry = registry;
    }

    public void state(Supplier<Health> health) {
        for (Health state : Health.values()) {
            Gauge.builder("sluice.state", () -> health.get() == state ? 1 : 0)
                    .description("1 for the state of this instance's topology")
                    .tag("state", state.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
    }

    public void streamThreads(IntSupplier alive) {
        gauge("sluice.stream.threads", "Stream threads that are alive", alive::getAsInt);
    }

    public void reloadFaults(IntSupplier faults) {
        gauge("sluice.contract.reload.faults", "Faults that keep contract files from loading", faults::getAsInt);
    }

    public void registryWait(Supplier<Duration> longest) {
        gauge(
                "sluice.registry.wait.seconds",
                "How long the oldest record that lacks its writer's schema has waited",
                () -> longest.get().toSeconds());
    }

    public void backlog(Supplier<Optional<Backlog>> backlog) {
        gauge(
                "sluice.review.backlog",
                "Held answers that wait for a reviewer",
                () -> backlog.get().map(known -> (double) known.items()).orElse(Double.NaN));
        gauge(
                "sluice.review.oldest.age.seconds",
                "How long the oldest of them has waited",
                () -> backlog.get()
                        .map(known -> known.oldestAge().toMillis() / 1000.0)
                        .orElse(Double.NaN));
    }

    public void repairs(RepairCounters counters, int dailyTokens) {
        FunctionCounter.builder("sluice.repair.calls", counters, RepairCounters::calls)
                .description("Calls to the repair model")
                .register(registry);
        FunctionCounter.builder("sluice.repair.tokens", counters, RepairCounters::tokens)
                .description("Tokens of the calls that have ended")
                .register(registry);
        gauge("sluice.repair.calls.under.way", "Calls that have not ended", counters::callsUnderWay);
        gauge("sluice.repair.budget.tokens", "Tokens that repairs may use in a UTC day", () -> dailyTokens);
        gauge(
                "sluice.repair.budget.left.tokens",
                "What is left of today's budget",
                () -> counters.budgetLeft().stream().asDoubleStream().findAny().orElse(Double.NaN));
    }

    private void gauge(String name, String help, Supplier<Number> value) {
        Gauge.builder(name, value).description(help).register(registry);
    }
}
