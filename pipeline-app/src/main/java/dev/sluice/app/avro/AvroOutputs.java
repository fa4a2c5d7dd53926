package dev.sluice.app.avro;

import dev.sluice.app.avro.Subjects.Output;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.topology.config.OutputEncoder;
import dev.sluice.topology.config.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between the contracts as they are loaded and the topology, and lets a contract through once its output schema
 * has an id. Until then its last version stays in force or, if it is new, its records wait.
 */
public final class AvroOutputs implements Supplier<Contracts>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AvroOutputs.class);
    private static final Duration LOOK = Duration.ofMillis(100);
    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(1);
    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(10);

    private final SchemaIds ids;
    private final Topics topics;
    private final Supplier<Contracts> loaded;
    private final AvroEncoder encoder = new AvroEncoder();
    private final Thread thread = new Thread(this::follow, "output-schemas");
    private volatile Contracts inForce = Contracts.of(List.of());
    private volatile List<String> faults = List.of();

    /** The loaded contracts from which those in force were chosen. */
    private volatile Contracts chosenFrom = inForce;

    private volatile boolean complete;
    private boolean outage;

    AvroOutputs(SchemaIds ids, Topics topics, Supplier<Contracts> loaded) {
        this.ids = ids;
        this.topics = topics;
        this.loaded = loaded;
    }

    /**
     * Returns once every output has an id, however long an outage lasts. Empty where the outputs are JSON.
     *
     * @throws CommandFailure naming each schema that the registry refuses
     */
    public static Optional<AvroOutputs> start(Cluster cluster, Path folder, Supplier<Contracts> loaded)
            throws InterruptedException {
        Settings settings = cluster.settings();
        Optional<SchemaRegistry> registry =
                settings.get(Catalog.OUTPUT_FORMAT).equals("avro") ? SchemaRegistry.from(settings) : Optional.empty();
        if (registry.isEmpty()) {
            return Optional.empty();
        }
        String addresses = settings.get(Catalog.SCHEMA_REGISTRY_URL).stream()
                .map(url -> url.getHost() + ":" + url.getPort() + url.getPath())
                .collect(Collectors.joining(","));
        SchemaIds ids = new SchemaIds(
                registry.get(),
                settings.get(Catalog.OUTPUT_SCHEMAS).equals("register"),
                folder.resolve("schema-ids-" + SchemaIds.fingerprint(addresses)));
        AvroOutputs outputs = new AvroOutputs(ids, cluster.topics(), loaded);
        outputs.awaitAll();
        outputs.thread.setDaemon(true);
        outputs.thread.start();
        return Optional.of(outputs);
    }

    public OutputEncoder encoder() {
        return encoder;
    }

    @Override
    public Contracts get() {
        return inForce;
    }

    /** When the contracts in force were seen to be all: never, while one waits for its id. Its records then wait too. */
    public LongSupplier knownAt(LongSupplier loadedKnownAt) {
        return () -> {
            // Read first: the loaded contracts are then at least as new.
            long knownAt = loadedKnownAt.getAsLong();
            return holdsBackContracts() ? 0 : knownAt;
        };
    }

    boolean holdsBackContracts() {
        return !loaded.get().equals(chosenFrom) || !complete;
    }

    /** Why the contracts in force are not those that are loaded; empty when they are. */
    public List<String> faults() {
        return faults;
    }

    void awaitAll() throws InterruptedException {
        for (round(); outage; round()) {
            Thread.sleep(AFTER_OUTAGE.toMillis());
        }
        if (!faults.isEmpty()) {
            throw CommandFailure.usage("the outputs' Avro schemas cannot be used:\n  " + String.join("\n  ", faults));
        }
    }

    private void follow() {
        try {
            Instant retry = Instant.MIN;
            while (true) {
                Thread.sleep(LOOK.toMillis());
                boolean edited = !loaded.get().equals(chosenFrom);
                if (edited || (!faults.isEmpty() && Instant.now().isAfter(retry))) {
                    List<String> before = faults;
                    round();
                    retry = Instant.now().plus(outage ? AFTER_OUTAGE : AFTER_REFUSAL);
                    if (!outage && !faults.isEmpty() && (edited || !faults.equals(before))) {
                        LOG.warn(
                                "Some contracts stay as they were, and records of new ones wait: {}",
                                Terminal.printable(String.join("; ", faults)));
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gets the ids that can be had now, and puts their contracts in force. */
    void round() {
        Contracts wanted = loaded.get();

        Set<RuntimeException> failures = new LinkedHashSet<>();
        for (Output output : Subjects.common(topics)) {
            attempt(() -> encoder.add(output, ids.of(output)), failures);
        }
        for (Contract contract : wanted.all()) {
            if (!encoder.has(contract)) {
                attempt(() -> register(contract), failures);
            }
        }
        ids.endRound();
        inForce = choose(wanted);
        complete = inForce.all().size() == wanted.all().size();
        chosenFrom = wanted;
        Optional<RuntimeException> down =
                failures.stream().filter(AvroOutputs::isOutage).findAny();
        if (down.isPresent() && !outage) {
            LOG.warn("Waiting to register output schemas: {}", down.get().getMessage());
        }
        outage = down.isPresent();
        faults = failures.stream()
                .map(failure -> String.valueOf(failure.getMessage()))
                .toList();
    }

    private void register(Contract contract) {
        Output output = Subjects.validated(topics, contract);
        encoder.add(contract, output, ids.of(output));
    }

    private static void attempt(Runnable step, Set<RuntimeException> failures) {
        try {
            step.run();
        } catch (RuntimeException e) {
            failures.add(e);
        }
    }

    private static boolean isOutage(RuntimeException failure) {
        return failure instanceof RegistryException refusal && refusal.kind() == RegistryException.Kind.OUTAGE;
    }

    private Contracts choose(Contracts wanted) {
        Map<ContractId, Contract> ready = new HashMap<>();
        wanted.all().stream().filter(encoder::has).forEach(contract -> ready.put(contract.id(), contract));
        // One that converts to a version which still waits would lose those copies.
        Predicate<ContractId> waits =
                id -> wanted.find(id) != null && !ready.containsKey(id) && inForce.find(id) == null;
        boolean shrank = true;
        while (shrank) {
            shrank = ready.values()
                    .removeIf(contract ->
                            contract.policy().converters().keySet().stream().anyMatch(waits));
        }
        return Contracts.of(wanted.all().stream()
                .map(contract -> ready.containsKey(contract.id()) ? contract : inForce.find(contract.id()))
                .filter(Objects::nonNull)
                .toList());
    }

    @Override
    public void close() {
        thread.interrupt();
        ids.close();
    }
}
