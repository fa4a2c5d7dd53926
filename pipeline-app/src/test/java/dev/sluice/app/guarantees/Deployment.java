package dev.sluice.app.guarantees;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.it.SluiceProcess;
import dev.sluice.app.registry.TestRegistry;
import dev.sluice.app.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** The processes under test: a broker and instances of {@code sluice run}, or one {@code sluice dev}. */
final class Deployment implements AutoCloseable {
    /**
     * @param java options for each instance's JVM
     * @param settings further arguments for each instance, with a space before each
     */
    record Shape(boolean dev, boolean registry, List<String> java, String settings) {
        static final Shape CLUSTER = new Shape(false, false, List.of(SluiceProcess.QUICK_START, "-Xmx512m"), "");
        static final Shape DEV = new Shape(true, false, CLUSTER.java(), "");
        static final Shape WITH_REGISTRY = new Shape(false, true, CLUSTER.java(), "");

        Shape with(String more) {
            return new Shape(dev, registry, java, settings + more);
        }
    }

    private final Path home;
    private final Shape shape;
    private final int kafkaPort = Loopback.freePort();
    private final List<Instance> instances = new CopyOnWriteArrayList<>();
    private final TestRegistry registry;
    private SluiceProcess broker;

    Deployment(Path home, Shape shape, String provider) throws IOException {
        this.home = home;
        this.shape = shape;
        registry = shape.registry() ? new TestRegistry() : null;
        Job.writeContracts(contracts());
        Job.writeStrictContract(contracts());
        // The short waits only spare the run's end a long wait for calls that a crash has lost.
        Files.writeString(home.resolve("sluice.yaml"), """
                contracts: contracts
                contract_grace: 1s
                metrics.window: 10s
                topics: {partitions: %d, prefix: guarantees}
                schema_registry.url: "%s"
                repair: {provider: openai, model: m, base_url: "%s", timeout: 3s, deadline: 15s, daily_tokens: 2000000000}
                """.formatted(
                        Sender.PARTITIONS, shape.registry() ? registry.url() : "", provider));
    }

    Path contracts() {
        return home.resolve("contracts");
    }

    /** For the test's own clients, which an outage of the registry spares. */
    Cluster cluster() {
        Map<String, String> flags = registry == null ? Map.of() : Map.of("schema_registry.url", registry.directUrl());
        return Cluster.at(Loopback.address(kafkaPort), Settings.load(home.resolve("sluice.yaml"), Map.of(), flags));
    }

    List<Instance> instances() {
        return List.copyOf(instances);
    }

    /** Calls any instance. Empty where that is away, or cannot tell yet. */
    Optional<HttpResponse<String>> call(Random random, String path, String body) throws InterruptedException {
        List<Instance> now = instances();
        return now.isEmpty()
                ? Optional.empty()
                : now.get(random.nextInt(now.size())).call(path, body).filter(answer -> answer.statusCode() != 503);
    }

    void start() throws IOException {
        if (!shape.dev()) {
            startBroker();
        }
        add().process().awaitOutput("Sluice is ready");
    }

    Instance add() throws IOException {
        return start(Files.createTempDirectory(home, "data"));
    }

    Instance start(Path data) throws IOException {
        int port = Loopback.freePort();
        List<String> launch = new ArrayList<>(shape.java());
        launch.addAll(List.of("-jar", SluiceProcess.JAR.toString()));
        String command = shape.dev()
                ? "dev --kafka-port " + kafkaPort
                : "run --bootstrap-servers " + Loopback.address(kafkaPort);
        String arguments = "%s --config sluice.yaml --data-dir %s --http-port %d%s"
                .formatted(command, data.getFileName(), port, shape.settings());
        Instance instance = new Instance(new SluiceProcess(home, launch, arguments), data, port);
        instances.add(instance);
        return instance;
    }

    void kill(Instance instance) {
        instances.remove(instance);
        instance.process().close();
    }

    void stop(Instance instance) throws InterruptedException {
        instances.remove(instance);
        instance.process().stop();
    }

    TestRegistry registry() {
        return registry;
    }

    SluiceProcess broker() {
        return broker;
    }

    void startBroker() throws IOException {
        String classes = SluiceProcess.JAR + File.pathSeparator + SluiceProcess.JAR.resolveSibling("test-classes");
        broker = new SluiceProcess(
                home,
                List.of(SluiceProcess.QUICK_START, "-Xmx512m", "-cp", classes, BrokerMain.class.getName()),
                "kafka " + kafkaPort);
        broker.awaitOutput(BrokerMain.READY);
    }

    /** No one starts an instance again that has ended by itself: Sluice must recover unaided. */
    void requireAlive() throws IOException {
        for (Instance instance : instances) {
            if (!instance.process().handle().isAlive()) {
                throw new AssertionError(
                        "An instance gave up:\n" + instance.process().err());
            }
        }
    }

    @Override
    public void close() {
        instances.forEach(this::kill);
        if (registry != null) {
            registry.close();
        }
        if (broker != null) {
            broker.close();
        }
    }
}
