package dev.sluice.app.runtime;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.demo.Demo;
import dev.sluice.app.demo.Traffic;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contracts;

/** The work of {@code sluice run}. */
final class Run {
    private Run() {}

    static void run(Settings settings, boolean demo) throws InterruptedException {
        ContractSource source = ContractSource.of(settings);
        Contracts contracts = source.load();
        Traffic traffic = demo ? Traffic.forContracts(contracts) : null;
        Cluster cluster = Cluster.at(settings.get(Catalog.BOOTSTRAP_SERVERS), settings);
        String host = settings.get(Catalog.HTTP_HOST);
        String ready = "Sluice is ready: reading %s at %s, contracts: %d, HTTP on %s:%d."
                .formatted(
                        cluster.topics().raw(),
                        cluster.bootstrapServers(),
                        contracts.all().size(),
                        host,
                        settings.get(Catalog.HTTP_PORT));
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            Service.open(lifetime, settings, host).run(cluster, source, contracts, () -> {
                System.out.println(ready);
                if (traffic != null) {
                    lifetime.own(Demo.start(cluster, traffic));
                }
            });
        }
    }
}
