package dev.sluice.app.dev;

import dev.sluice.app.broker.EmbeddedBroker;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.cluster.LocalDev;
import dev.sluice.app.demo.Demo;
import dev.sluice.app.demo.Traffic;
import dev.sluice.app.runtime.Lifetime;
import dev.sluice.app.runtime.Service;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The work of {@code sluice dev}. */
final class Dev {

    private Dev() {}

    static void run(Settings settings, boolean demo) throws InterruptedException {
        ContractSource source = settings.isSet(Catalog.CONTRACTS)
                ? ContractSource.of(settings)
                : ContractSource.folder(exampleContracts());
        Contracts contracts = source.load();
        Traffic traffic = demo ? Traffic.forContracts(contracts) : null;
        int port = settings.get(Catalog.KAFKA_PORT);
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            Service service = Service.open(lifetime, settings, Loopback.HOST);
            if (!Loopback.isFree(port)) {
                throw CommandFailure.usage("cannot start Kafka on port " + port
                        + ", which is in use or reserved. Give another --kafka-port, or stop what uses this one.");
            }
            System.err.println("Starting Kafka and the pipeline...");
            EmbeddedBroker broker =
                    lifetime.own(EmbeddedBroker.start(service.data().broker(), port));
            Cluster cluster = Cluster.at(broker.bootstrapServers(), settings);
            lifetime.own(LocalDev.announce(cluster));
            service.run(cluster, source, contracts, () -> {
                System.out.println(
                        welcome(cluster, contracts, source, service.data().root()));
                if (traffic != null) {
                    lifetime.own(Demo.start(cluster, traffic));
                }
            });
        }
    }

    private static String welcome(Cluster cluster, Contracts contracts, ContractSource source, Path data) {
        return """

                Sluice is ready.

                  Kafka      %s (send events to %s)
                  Console    http://%s/
                  Contracts  %d, from %s
                  Data       %s

                Try, in another terminal:

                  %7$s
                  %8$s tail
                  %8$s review list
                  %8$s metrics

                Ctrl-C stops it.
                """.formatted(
                        cluster.bootstrapServers(),
                        cluster.topics().raw(),
                        Loopback.address(cluster.settings().get(Catalog.HTTP_PORT)),
                        contracts.all().size(),
                        source,
                        data,
                        firstEvent(contracts),
                        Terminal.launcher());
    }

    /** A command that shows a repair, where the example for it is loaded. */
    private static String firstEvent(Contracts contracts) {
        ContractId example = new ContractId("code_review", "v1");
        String publish = Terminal.launcher() + " publish --raw --contract ";
        return contracts.find(example) == null
                ? publish
                        + contracts.all().stream()
                                .findFirst()
                                .map(contract -> contract.id().toString())
                                .orElse("NAME:VERSION")
                        + " answer.txt"
                : "echo \"Sure! {summary: 'Fine.', riskLevel: 'LOW', issues: [],}\" | " + publish + example + " -";
    }

    /** The examples lie in the source tree, somewhere above the code that was built from it. */
    private static Path exampleContracts() {
        Path code = Path.of(URI.create(
                Dev.class.getProtectionDomain().getCodeSource().getLocation().toString()));
        for (Path folder = code; folder != null; folder = folder.getParent()) {
            Path examples = folder.resolve("schemas").resolve("contracts");
            if (Files.isDirectory(examples)) {
                return examples;
            }
        }
        throw CommandFailure.usage("the example contracts are not beside this copy of Sluice. Give --contracts.");
    }
}
