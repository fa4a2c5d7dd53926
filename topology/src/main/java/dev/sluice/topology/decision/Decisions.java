package dev.sluice.topology.decision;

import dev.sluice.events.DecisionEvent;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.queue.Item;
import dev.sluice.topology.queue.ItemStatus;
import dev.sluice.topology.queue.Items;
import dev.sluice.topology.stored.Command;
import java.util.UUID;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Says who may decide an item. The verdict and all that follows from it are written in one transaction. */
public final class Decisions extends ContextualProcessor<String, Command, Object, Object> {
    private final TopologyOptions.Queue limits;
    private final Items items;
    private final Verdicts verdicts;
    private final Closings closings;

    public Decisions(TopologyOptions options, Items items, Verdicts verdicts, Closings closings) {
        this.limits = options.queue();
        this.items = items;
        this.verdicts = verdicts;
        this.closings = closings;
    }

    @Override
    public void process(Record<String, Command> record) {
        String id = record.value().getDecisionId();
        byte[] json = Utils.toArray(record.value().getDecision());
        Decision decision;
        try {
            decision = Decision.of(id, PlainJson.read(json, DecisionEvent.class));
        } catch (MalformedJsonException e) {
            verdicts.give(Decision.malformed(id, e));
            return;
        }
        decide(decision, UUID.nameUUIDFromBytes(json).toString());
    }

    private void decide(Decision decision, String fingerprint) {
        Item item = items.find(decision.reviewId());
        String key = decision.reviewId() + "/" + decision.id();
        Ruling reused = Ruling.lost(
                DecisionResult.CONFLICT, item, "decision_id_reused", "another decision has had this decision_id");
        if (verdicts.repeat(key, fingerprint, verdict(reused, decision, item))) {
            return;
        }
        Ruling ruling = Ruling.guarded(item, () -> rule(decision, item));
        if (decision.action() == Action.PREVIEW_REPLAY) {
            verdicts.give(verdict(ruling, decision, item));
            return;
        }
        ruling.effect().send(context());
        VerdictEvent verdict = verdict(ruling, decision, item);
        verdicts.remember(key, fingerprint, verdict, limits.retention());
        verdicts.give(verdict);
    }

    private Ruling rule(Decision decision, @Nullable Item item) {
        long now = context().currentSystemTimeMs();
        if (item == null) {
            return Ruling.lost(DecisionResult.NOT_FOUND, null, "not_found", "there is no such item");
        }
        if (!item.isPending()) {
            String message = "the item is closed as " + item.status().code();
            return Ruling.lost(DecisionResult.CONFLICT, item, "already_decided", message);
        }
        String holder = item.holder(now);
        if (holder != null && !holder.equals(decision.user()) && decision.action() != Action.REVOKE) {
            return Ruling.lost(DecisionResult.CONFLICT, item, "claimed", "the item is claimed by " + holder);
        }
        if (!decision.action().appliesTo(item.kind())) {
            String message = "%s is no action for an item of kind %s"
                    .formatted(decision.action().code(), item.kind().code());
            return Ruling.invalid(item, "wrong_kind", message);
        }
        return switch (decision.action()) {
            case CLAIM -> Ruling.won(ItemStatus.PENDING, context -> claim(item, decision, now));
            case RELEASE, REVOKE -> Ruling.won(ItemStatus.PENDING, context -> release(item, decision, now));
            case APPROVE -> closings.approve(item, decision, now);
            case REJECT -> closings.reject(item, decision.entry(now), ItemStatus.REJECTED);
            case REGENERATE -> closings.reject(item, decision.entry(now), ItemStatus.SENT_BACK);
            case MARK_RIGHT -> closings.mark(item, decision.entry(now), ItemStatus.RIGHT);
            case MARK_WRONG -> closings.mark(item, decision.entry(now), ItemStatus.WRONG);
            case REPLAY, PREVIEW_REPLAY -> closings.replay(item, decision.entry(now));
        };
    }

    private void claim(Item item, Decision decision, long now) {
        if (item.holder(now) == null) {
            item.note(now, decision.action().code(), decision.user(), null);
        }
        item.claim(decision.user(), now + limits.claim().toMillis());
        items.save(item);
    }

    private void release(Item item, Decision decision, long now) {
        if (item.holder(now) != null) {
            item.note(now, decision.action().code(), decision.user(), null);
            item.claim(null, 0);
            items.save(item);
        }
    }

    private static VerdictEvent verdict(Ruling ruling, Decision decision, @Nullable Item item) {
        return ruling.verdict(
                decision.id(),
                decision.reviewId(),
                item == null ? 0 : item.state().getRevision());
    }
}
