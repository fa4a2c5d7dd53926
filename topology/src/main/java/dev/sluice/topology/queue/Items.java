package dev.sluice.topology.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.events.ChangeEntry;
import dev.sluice.events.DecisionEntry;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.store.FormatVersion;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.store.Timetable;
import dev.sluice.topology.stored.AuditSample;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.ItemState;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * The items of one task, and the only writer of the queue's topic. A closed item never changes, so the store keeps only
 * its status, until its retention ends.
 */
public final class Items {
    private final TopologyOptions options;
    private final Timetable<ItemState> store = new Timetable<>(Names.QUEUE_ITEMS, StoredFormat.ITEM);

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private ProcessorContext<Object, Object> context;

    @SuppressWarnings("NullAway.Init")
    private ItemAnswers answers;

    public Items(TopologyOptions options) {
        this.options = options;
    }

    public void init(ProcessorContext<Object, Object> context) {
        this.context = context;
        answers = new ItemAnswers(context.getStateStore(Names.QUEUE_ITEMS));
        store.init(context, (id, state) -> {
            if (isPending(state)) {
                answers.delete(id, state);
            }
            store.delete(id);
            publish(id, null);
        });
    }

    public @Nullable Item find(String id) {
        ItemState state = store.get(id);
        return state == null ? null : new Item(id, state, isPending(state) ? answers.get(id, state) : null);
    }

    /** Whether a decision stands on this answer, so that no copy of it may be delivered. */
    public boolean isDecided(String id) {
        Item item = find(id);
        return item != null && !item.isPending() && item.status() != ItemStatus.SUPERSEDED;
    }

    /** The answer with this review, as an item can hold it. Null when its key and headers alone leave no room. */
    public @Nullable HeldAnswer fit(HeldAnswer held, ReviewEvent review) {
        return fit(HeldAnswers.with(held, review));
    }

    public @Nullable HeldAnswer fit(HeldAnswer held) {
        return HeldAnswers.fit(held, options.maxRecordBytes() - HeldAnswers.ROOM_FOR_STATE);
    }

    /** Opens an item, or joins the one that there is, which keeps its own key, headers and context. */
    public void hold(HeldAnswer fitted, boolean needsPayload) {
        Item item = find(fitted.getReviewId());
        String place = Source.of(fitted.getOrigin()).place();
        if (item == null) {
            item = Item.pending(ItemKind.REVIEW, fitted, now());
            item.replace(fitted, needsPayload);
            item.note(now(), "held", null, place);
            save(item);
        } else if (item.isPending()) {
            boolean sameContext = Objects.equals(
                    item.review().getContext(), HeldAnswers.review(fitted).getContext());
            item.state().setResends(item.state().getResends() + 1);
            item.note(now(), "resent", null, sameContext ? place : place + ", with another context");
            save(item);
        }
    }

    public void sample(AuditSample sample) {
        if (find(sample.getAnswer().getReviewId()) == null) {
            Item item = Item.pending(ItemKind.AUDIT, sample.getAnswer(), now());
            item.state().setRoute(sample.getRoute());
            item.note(now(), "sampled", null, item.source().place());
            save(item);
        }
    }

    /** Another copy of the answer has been delivered, so an approval would deliver it twice. */
    public void supersede(String id, @Nullable ValidatedEvent delivered, String place) {
        Item item = find(id);
        if (item != null && item.isPending()) {
            item.note(now(), ItemStatus.SUPERSEDED.code(), null, place);
            close(item, ItemStatus.SUPERSEDED, null, delivered, List.of());
        }
    }

    public void save(Item item) {
        item.state().setRevision(item.state().getRevision() + 1);
        if (item.answerIsNew()) {
            answers.put(item.id(), item.state(), item.answer());
        }
        if (item.kind() == ItemKind.AUDIT) {
            store.put(
                    item.id(),
                    item.state(),
                    now() + options.queue().auditRetention().toMillis());
        } else {
            store.putTimeless(item.id(), item.state());
        }
        publish(item.id(), item.json(item.toRecord()));
    }

    public void close(
            Item item,
            ItemStatus status,
            @Nullable DecisionEntry decision,
            @Nullable ValidatedEvent delivered,
            List<ChangeEntry> edits) {
        ItemState state = item.state();
        state.setRevision(state.getRevision() + 1);
        state.setStatus(status.name());
        item.claim(null, 0);
        QueueItem record = item.toRecord();
        record.setDecision(decision);
        if (delivered != null) {
            record.setRoute(delivered.getRoute());
            record.setPayload(delivered.getPayload());
            record.setEdits(edits);
        }
        publish(item.id(), fitted(item, record));
        answers.delete(item.id(), state);
        state.setTrail(List.of());
        store.put(item.id(), state, now() + options.queue().retention().toMillis());
    }

    /** What was delivered is whole on its validated topic, and the rest is known to fit. */
    private byte[] fitted(Item item, QueueItem record) {
        long room = options.maxRecordBytes() - Source.sizeBesideValue(null, FormatVersion.headers());
        byte[] value = item.json(record);
        if (value.length <= room) {
            return value;
        }
        record.setPayload(null);
        record.setEdits(List.of());
        return item.json(record);
    }

    private void publish(String id, byte @Nullable [] value) {
        context.forward(new Record<>(id.getBytes(UTF_8), value, now(), FormatVersion.headers()), Names.QUEUE_OUT);
    }

    private static boolean isPending(ItemState state) {
        return state.getStatus().equals(ItemStatus.PENDING.name());
    }

    private long now() {
        return context.currentSystemTimeMs();
    }
}
