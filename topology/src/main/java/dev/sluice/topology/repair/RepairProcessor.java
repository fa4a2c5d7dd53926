package dev.sluice.topology.repair;

import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Cell;
import dev.sluice.topology.metrics.Slot;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.repair.Settlements.Plan;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.store.Timetable;
import dev.sluice.topology.stored.Attempt;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.NoReply;
import dev.sluice.topology.stored.RepairResult;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Gives every held answer its first outcome, and every request at most one attempt. An attempt is due at its deadline
 * while it has no result, at once while records still wait for their outcome, and last when its retention ends.
 */
public final class RepairProcessor extends ContextualProcessor<String, Object, Object, Object> {
    /** A request may be resent without end, and judging all copies at once could outlast the transaction. */
    private static final int RELEASED_AT_ONCE = 4;

    private final TopologyOptions options;
    private final Tally tally;
    private final Items items;
    private final Settlements settlements;
    private final Timetable<Attempt> attempts = new Timetable<>(Names.REPAIR_ATTEMPTS, StoredFormat.ATTEMPT);

    public RepairProcessor(TopologyOptions options, Tally tally, Items items) {
        this.options = options;
        this.tally = tally;
        this.items = items;
        this.settlements = new Settlements(options.contracts(), new HeldOutcomes(options, tally, items));
    }

    @Override
    public void init(ProcessorContext<Object, Object> context) {
        super.init(context);

        attempts.init(context, this::comeDue);
    }

    @Override
    public void process(Record<String, Object> record) {
        if (record.value() instanceof RepairResult result) {
            receive(record.key(), result, record.timestamp());
        } else {
            hold(record.key(), (HeldAnswer) record.value());
        }
    }

    public void hold(String key, HeldAnswer held) {
        Plan plan = options.repairs().enabled() && !items.isDecided(held.getReviewId()) ? settlements.plan(held) : null;
        if (plan == null) {
            settlements.asHeld(held).send(context());
            return;
        }
        Attempt attempt = attempts.get(key);
        if (attempt == null) {
            claim(key, held, plan);
        } else if (!attempt.getReviewId().equals(plan.reviewId())) {
            settlements
                    .judged(held, plan.task().kind(), new Completion.Failed(Failure.ATTEMPT_USED))
                    .send(context());
        } else if (attempt.getResult() == null) {
            join(key, attempt, held);
        } else {
            settle(attempt, held);
        }
    }

    /** The claim and its request are written in one transaction, so the worker sees no request without a claim. */
    private void claim(String key, HeldAnswer held, Plan plan) {
        // From now, and not from the input's own time: a backlog after downtime has not been waiting for the model.
        long deadline = now() + options.repairs().deadline().toMillis();
        RepairTask task = plan.task();
        byte[] request = new RepairOrder(deadline, task.kind(), task.contract().id(), task.messages()).write();
        if (request.length + Source.sizeBesideValue(null, List.of()) > options.maxRecordBytes()) {
            settlements.asHeld(held).send(context());
            return;
        }
        Slot slot = Slot.at(held.getOrigin().getArrival(), options.windows().size(), plan.group());
        Attempt attempt = new Attempt();
        attempt.setReviewId(plan.reviewId());
        attempt.setKind(task.kind().name());
        attempt.setDeadline(deadline);
        attempt.setCell(new Cell(slot, null, plan.splits()).stored());
        join(key, attempt, held);
        context().forward(new Record<>(key, request, now()), Names.REPAIR_REQUESTS_OUT);
    }

    private void join(String key, Attempt attempt, HeldAnswer held) {
        waiting().put(waiterKey(key, attempt.getJoined()), held);
        attempt.setJoined(attempt.getJoined() + 1);
        attempts.put(key, attempt, attempt.getDeadline());
    }

    private void receive(String key, RepairResult result, long sentAt) {
        Attempt attempt = attempts.get(key);
        if (attempt == null || attempt.getAnswered() || attempt.getDeadline() != result.getDeadline()) {
            return;
        }
        attempt.setAnswered(true);
        if (result.getCompleted()) {
            // Also one that comes too late to be used: it was paid for.
            tally.completion(Cell.ofStored(attempt.getCell()), result);
        }
        if (attempt.getResult() == null && sentAt <= attempt.getDeadline()) {
            attempt.setResult(result);
            attempt.setDeclined(
                    result.getEnding() instanceof NoReply none && none.getModel() == null && !none.getMayHaveCost());
        }
        release(key, attempt);
    }

    private void comeDue(String key, Attempt attempt) {
        if (attempt.getReleased() < attempt.getJoined()) {
            release(key, attempt);
        } else {
            attempts.delete(key);
        }
    }

    private void release(String key, Attempt attempt) {
        if (attempt.getResult() == null) {
            attempt.setResult(RepairResults.of(attempt.getDeadline(), new Completion.Failed(Failure.DEADLINE)));
        }
        long end = Math.min(attempt.getJoined(), attempt.getReleased() + RELEASED_AT_ONCE);
        for (long number = attempt.getReleased(); number < end; number++) {
            settle(attempt, Objects.requireNonNull(waiting().delete(waiterKey(key, number))));
        }
        attempt.setReleased(end);
        if (end < attempt.getJoined()) {
            attempts.put(key, attempt, now());
        } else if (attempt.getDeclined()) {
            attempts.delete(key);
        } else {
            attempts.put(
                    key,
                    attempt,
                    attempt.getDeadline() + options.repairs().retention().toMillis());
        }
    }

    private void settle(Attempt attempt, HeldAnswer held) {
        if (items.isDecided(held.getReviewId())) {
            // A reviewer has decided on an earlier copy while this one waited.
            settlements.asHeld(held).send(context());
            return;
        }
        Completion completion = RepairResults.completion(Objects.requireNonNull(attempt.getResult()));
        settlements
                .judged(held, RepairKind.valueOf(attempt.getKind()), completion)
                .send(context());
    }

    private static String waiterKey(String key, long number) {
        return key + "/" + number;
    }

    private KeyValueStore<String, HeldAnswer> waiting() {
        return context().getStateStore(Names.REPAIR_WAITING);
    }

    private long now() {
        return context().currentSystemTimeMs();
    }
}
