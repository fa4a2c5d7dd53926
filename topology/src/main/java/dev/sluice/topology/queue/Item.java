package dev.sluice.topology.queue;

import dev.sluice.events.ClaimEntry;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.TrailEntry;
import dev.sluice.topology.outcome.HeldAnswers;
import dev.sluice.topology.outcome.Source;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.ItemState;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** One item of the queue, in memory. A change counts once {@link Items} has saved it. */
public final class Item {
    private static final int MAX_TRAIL = 20;

    private final String id;
    private final ItemState state;
    private @Nullable HeldAnswer answer;
    private boolean answerIsNew;
    private @Nullable ReviewEvent review;
    private @Nullable List<TrailEntry> trail;

    Item(String id, ItemState state, @Nullable HeldAnswer answer) {
        this.answer = answer;
        this.id = id;
        this.state = state;
    }

    static Item pending(ItemKind kind, HeldAnswer answer, long now) {
        ItemState state = new ItemState();
        state.setKind(kind.name());
        state.setStatus(ItemStatus.PENDING.name());
        state.setTrail(List.of());
        state.setOpened(now);
        Item item = new Item(answer.getReviewId(), state, answer);
        item.answerIsNew = true;
        return item;
    }

    String id() {
        return id;
    }

    public ItemState state() {
        return state;
    }

    public ItemKind kind() {
        return ItemKind.valueOf(state.getKind());
    }

    public ItemStatus status() {
        return ItemStatus.valueOf(state.getStatus());
    }

    public boolean isPending() {
        return status() == ItemStatus.PENDING;
    }

    /** Only a pending item has one. */
    public HeldAnswer answer() {
        return Objects.requireNonNull(answer);
    }

    boolean answerIsNew() {
        return answerIsNew;
    }

    public ReviewEvent review() {
        if (review == null) {
            review = HeldAnswers.review(answer());
        }
        return review;
    }

    public Source source() {
        return Source.of(answer().getOrigin());
    }

    public void replace(HeldAnswer answer, boolean needsPayload) {
        this.answer = answer;
        answerIsNew = true;
        review = null;
        state.setNeedsPayload(needsPayload || answer.getEvent() == null || !answer.getHasReading());
    }

    public @Nullable String holder(long now) {
        return now < state.getClaimedUntil() ? state.getClaimedBy() : null;
    }

    public void claim(@Nullable String user, long until) {
        state.setClaimedBy(user);
        state.setClaimedUntil(until);
    }

    public void note(long now, String event, @Nullable String user, @Nullable String detail) {
        List<TrailEntry> entries = trail();
        entries.add(new TrailEntry(Instant.ofEpochMilli(now), event, user, detail));
        if (entries.size() > MAX_TRAIL) {
            entries.remove(1);
        }
        state.setTrail(
                entries.stream().map(PlainJson::write).map(ByteBuffer::wrap).toList());
    }

    /** All but the review, which {@link #json} adds. */
    QueueItem toRecord() {
        QueueItem record = new QueueItem();
        record.setReviewId(id);
        record.setKind(kind().code());
        record.setStatus(status().code());
        record.setRevision(state.getRevision());
        record.setArrival(Instant.ofEpochMilli(answer().getOrigin().getArrival()));
        record.setResends(state.getResends());
        record.setNeedsPayload(state.getNeedsPayload());
        String holder = state.getClaimedBy();
        record.setClaim(holder == null ? null : new ClaimEntry(holder, Instant.ofEpochMilli(state.getClaimedUntil())));
        record.setRoute(state.getRoute());
        record.setEdits(List.of());
        record.setTrail(trail());
        return record;
    }

    byte[] json(QueueItem record) {
        return PlainJson.write(record, "review", HeldAnswers.reviewJson(answer()));
    }

    private List<TrailEntry> trail() {
        if (trail == null) {
            trail = new ArrayList<>();
            for (ByteBuffer entry : state.getTrail()) {
                trail.add(PlainJson.read(Utils.toArray(entry), TrailEntry.class));
            }
        }
        return trail;
    }
}
