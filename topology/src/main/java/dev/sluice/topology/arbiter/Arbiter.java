package dev.sluice.topology.arbiter;

import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.Topics;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.decision.Closings;
import dev.sluice.topology.decision.Decisions;
import dev.sluice.topology.decision.Verdicts;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.repair.RepairProcessor;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.AuditSample;
import dev.sluice.topology.stored.Command;
import dev.sluice.topology.stored.DeliveredCopy;
import dev.sluice.topology.stored.LetterReplay;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Hands each message to the part for its kind. All messages about one request reach one partition, whose order settles
 * any race between them. The parts are one processor because they share the items and the tally.
 */
public final class Arbiter implements Processor<String, byte[], Object, Object> {
    private final Topics topics;
    private final Tally tally;
    private final Items items;
    private final Verdicts verdicts;
    private final RepairProcessor repairs;
    private final Decisions decisions;
    private final LetterReplays letters;

    public Arbiter(TopologyOptions options) {
        topics = options.topics();
        tally = new Tally(options.windows(), Outlets.ARBITER);
        items = new Items(options);
        verdicts = new Verdicts();
        repairs = new RepairProcessor(options, tally, items);
        decisions = new Decisions(options, items, verdicts, new Closings(options, items, tally));
        letters = new LetterReplays(options, items, verdicts, repairs, tally);
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        tally.init(context);
        items.init(context);
        verdicts.init(context);
        repairs.init(context);
        decisions.init(context);
        letters.init(context);
    }

    @Override
    public void process(Record<String, byte[]> record) {
        // An envelope in an unknown format stops the client: a newer release wrote it, and skipping would lose it.
        Object message = StoredFormat.ENVELOPE
                .deserialize(topics.arbiter(), record.value())
                .getMessage();
        if (message instanceof Command command) {
            decisions.process(record.withValue(command));
        } else if (message instanceof LetterReplay letter) {
            letters.process(record.withValue(letter));
        } else if (message instanceof AuditSample sample) {
            items.sample(sample);
        } else if (message instanceof DeliveredCopy copy) {
            items.supersede(copy.getReviewId(), null, copy.getPlace());
        } else {
            repairs.process(record.withValue(message));
        }
    }
}
