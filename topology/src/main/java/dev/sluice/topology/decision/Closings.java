package dev.sluice.topology.decision;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.review.Approval;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ChangeEntry;
import dev.sluice.events.DecisionEntry;
import dev.sluice.events.RejectedEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.metrics.Tally;
import dev.sluice.topology.outcome.Deliveries;
import dev.sluice.topology.outcome.FirstOutcomes;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Shortening;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.outcome.Write;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.queue.Item;
import dev.sluice.topology.queue.ItemStatus;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.stored.HeldAnswer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The decisions that close a pending item, and what each of them writes. */
public final class Closings {
    private final TopologyOptions options;
    private final Items items;
    private final Tally tally;
    private final Deliveries deliveries;

    public Closings(TopologyOptions options, Items items, Tally tally) {
        this.options = options;
        this.items = items;
        this.tally = tally;
        this.deliveries = new Deliveries(options, Outlets.ARBITER, tally);
    }

    Ruling approve(Item item, Decision decision, long now) {
        Contracts contracts = options.contracts().get();
        Contract contract = contracts.find(contractOf(item));
        if (contract == null || item.answer().getContextLost()) {
            return beyondReach(item, contracts);
        }
        ReviewEvent review = item.review();
        Accepted whole = HeldAnswers.reopen(item.answer(), contracts);
        Accepted response = whole != null ? whole : Approval.response(contract, review);
        Approval approval;
        if (decision.payload() != null) {
            approval = Approval.of(response, review.getBestReading(), decision.payload());
        } else if (whole != null) {
            approval = Approval.asItStands(whole, review.getBestReading());
        } else {
            approval = Approval.needsPayload("the output was shortened");
        }
        if (!approval.errors().isEmpty()) {
            return Ruling.failing(Outcomes.errors(approval.errors()));
        }
        Milestones milestones =
                new Milestones(review.getJsonParsed(), review.getSchemaValid(), review.getRepairTried());
        Document payload = Objects.requireNonNull(approval.payload());
        ValidatedEvent record = Outcomes.validated(
                response, new Verdict.Delivered(payload, Route.REVIEW, approval.edits(), milestones));
        List<ChangeEntry> edits = record.getChanges();
        record.setChanges(
                Stream.concat(review.getChanges().stream(), edits.stream()).toList());
        record.setDecision(decision.entry(now));
        return deliver(item, ItemStatus.APPROVED, response, record, payload, edits);
    }

    /** By rule alone: the answer has had its chance of a call. */
    Ruling replay(Item item, DecisionEntry decision) {
        Contracts contracts = options.contracts().get();
        Accepted response = HeldAnswers.reopen(item.answer(), contracts);
        if (response == null) {
            return beyondReach(item, contracts);
        }
        Verdict verdict = Engine.check(response, decision.getTime());
        if (verdict instanceof Verdict.Delivered delivered) {
            ValidatedEvent record = Outcomes.validated(response, delivered);
            record.setDecision(decision);
            return deliver(item, ItemStatus.REPLAYED, response, record, delivered.payload(), List.of());
        }
        ReviewEvent today = Outcomes.review(response, (Verdict.Held) verdict);
        Ruling stillHeld = Ruling.failing(today.getErrors());
        ReviewEvent before = item.review();
        if (today.getErrors().equals(before.getErrors())
                && Objects.equals(today.getBestReading(), before.getBestReading())) {
            return stillHeld;
        }
        today.setRepair(before.getRepair());
        today.setRepairTried(today.getRepairTried() || before.getRepairTried());
        HeldAnswer fitted = items.fit(item.answer(), today);
        // The item keeps its old faults sooner than lose part of its answer to the new ones.
        if (fitted == null || fitted.getEvent() == null) {
            return stillHeld;
        }
        return stillHeld.with(context -> {
            item.replace(fitted, !Approval.hasWholeReading(today.getReason()));
            item.note(context.currentSystemTimeMs(), decision.getAction(), decision.getUser(), "still held");
            items.save(item);
        });
    }

    Ruling reject(Item item, DecisionEntry decision, ItemStatus status) {
        ReviewEvent review = item.review();
        RejectedEvent record = new RejectedEvent();
        record.getSchema().getFields().stream()
                .filter(field -> review.hasField(field.name()))
                .forEach(field -> record.put(field.pos(), review.get(field.name())));
        record.setAction(decision.getAction());
        record.setDecision(decision);
        record.setRequest(status == ItemStatus.SENT_BACK ? HeldAnswers.request(item.answer()) : null);
        // It fits: the item holds all of this, and has left room for the decision.
        byte[] value = options.encoder().encode(options.topics().rejected(), record);
        Source source = item.source();
        Write write =
                context -> context.forward(source.outcome(value, context.currentSystemTimeMs()), Names.REJECTED_OUT);
        return Ruling.won(status, write.then(() -> close(item, status, decision, null, List.of())));
    }

    Ruling mark(Item item, DecisionEntry decision, ItemStatus status) {
        return Ruling.won(status, context -> close(item, status, decision, null, List.of()));
    }

    private Ruling deliver(
            Item item,
            ItemStatus status,
            Accepted response,
            ValidatedEvent record,
            Document payload,
            List<ChangeEntry> edits) {
        Write write = deliveries.of(response, record, payload.tree(), item.source());
        if (write == null) {
            return Ruling.invalid(item, Cause.TOO_LARGE.code(), FirstOutcomes.overLimit(options.maxRecordBytes()));
        }
        DecisionEntry decision = Objects.requireNonNull(record.getDecision());
        return Ruling.won(status, write.then(() -> close(item, status, decision, record, edits)));
    }

    private void close(
            Item item,
            ItemStatus status,
            DecisionEntry decision,
            @Nullable ValidatedEvent delivered,
            List<ChangeEntry> edits) {
        long now = decision.getTime().toEpochMilli();
        tally.count(now, Group.of(item.review()), countOf(status));
        item.note(now, decision.getAction(), decision.getUser(), null);
        items.close(item, status, decision, delivered, edits);
    }

    private static Ruling beyondReach(Item item, Contracts contracts) {
        ContractId contract = contractOf(item);
        if (contracts.find(contract) == null) {
            return Ruling.invalid(
                    item, Cause.UNKNOWN_CONTRACT.code(), "there is no contract " + contract + " any more");
        }
        return Ruling.invalid(
                item,
                Shortening.CODE,
                "the item holds only part of its input; the whole event is in "
                        + item.source().place());
    }

    private static ContractId contractOf(Item item) {
        SchemaRef schema = item.review().getSchema$();
        return new ContractId(schema.getName(), schema.getVersion());
    }

    private static Count countOf(ItemStatus status) {
        return switch (status) {
            case APPROVED -> Count.APPROVED;
            case REJECTED -> Count.REJECTED;
            case SENT_BACK -> Count.SENT_BACK;
            case REPLAYED -> Count.REPLAYED;
            case RIGHT -> Count.AUDITED_RIGHT;
            case WRONG -> Count.AUDITED_WRONG;
            case PENDING, SUPERSEDED -> throw new IllegalArgumentException("no decision leads to " + status);
        };
    }
}
