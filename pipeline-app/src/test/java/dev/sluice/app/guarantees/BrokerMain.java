package dev.sluice.app.guarantees;

import dev.sluice.app.broker.EmbeddedBroker;
import java.nio.file.Path;

/** A broker as a process of its own, so that it can be killed. Takes its folder and its port. */
public final class BrokerMain {
    static final String READY = "The broker is ready";

    private BrokerMain() {}

    public static void main(String[] arguments) throws InterruptedException {
        EmbeddedBroker broker = EmbeddedBroker.start(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        System.out.println(READY);
        Thread.currentThread().join();
    }
}
