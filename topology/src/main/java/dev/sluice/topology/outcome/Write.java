package dev.sluice.topology.outcome;

import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * Output that is encoded and known to fit. Making one does all that a record can make fail, and belongs inside a
 * {@code try}. Sending it does all that Kafka can make fail, which Streams must see.
 */
public interface Write {
    void send(ProcessorContext<Object, Object> context);

    default Write then(Runnable next) {
        return context -> {
            send(context);
            next.run();
        };
    }
}
