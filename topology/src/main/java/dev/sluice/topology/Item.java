package dev.sluice.topology;

import dev.sluice.events.ClaimEntry;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.TrailEntry;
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
final class Item {
    private static final int MAX_TRAIL = 20;

    private final String id;
    private final ItemState state;
    private @Nullable ReviewEvent review;

    Item(String id, ItemState state) {
        this.id = id;
        this.state = state;
    }

    static Item pending(ItemKind kind, HeldAnswer answer) {
        ItemState state = new ItemState();
        state.setKind(kind.name());
        state.setStatus(ItemStatus.PENDING.name());
        state.setTrail(List.of());
        state.setAnswer(answer);
        return new Item(answer.getReviewId(), state);
    }

    String id() {
        return id;
    }

    ItemState state() {
        return state;
    }

    ItemKind kind() {
        return ItemKind.valueOf(state.getKind());
    }

    ItemStatus status() {
        return ItemStatus.valueOf(state.getStatus());
    }

    boolean isPending() {
        return status() == ItemStatus.PENDING;
    }

    /** Only a pending item has one. */
    HeldAnswer answer() {
        return Objects.requireNonNull(state.getAnswer());
    }

    ReviewEvent review() {
        if (review == null) {
            review = HeldAnswers.review(answer());
        }
        return review;
    }

    Source source() {
        return Source.of(answer().getOrigin());
    }

    void replace(HeldAnswer answer, boolean needsPayload) {
        replace(answer, null, needsPayload);
    }

    /** Spares reading the answer's review again, where that is at hand. */
    void replace(HeldAnswer answer, @Nullable ReviewEvent itsReview, boolean needsPayload) {
        state.setAnswer(answer);
        review = itsReview;
        state.setNeedsPayload(needsPayload || answer.getEvent() == null || review().getBestReading() == null);
    }

    @Nullable
    String holder(long now) {
        return now < state.getClaimedUntil() ? state.getClaimedBy() : null;
    }

    void claim(@Nullable String user, long until) {
        state.setClaimedBy(user);
        state.setClaimedUntil(until);
    }

    void note(long now, String event, @Nullable String user, @Nullable String detail) {
        List<ByteBuffer> trail = new ArrayList<>(state.getTrail());
        trail.add(ByteBuffer.wrap(PlainJson.write(new TrailEntry(Instant.ofEpochMilli(now), event, user, detail))));
        if (trail.size() > MAX_TRAIL) {
            trail.remove(1);
        }
        state.setTrail(trail);
    }

    QueueItem toRecord() {
        QueueItem record = new QueueItem();
        record.setReviewId(id);
        record.setKind(kind().code());
        record.setStatus(status().code());
        record.setRevision(state.getRevision());
        record.setArrival(Instant.ofEpochMilli(answer().getOrigin().getArrival()));
        record.setResends(state.getResends());
        record.setReview(review());
        record.setNeedsPayload(state.getNeedsPayload());
        String holder = state.getClaimedBy();
        record.setClaim(holder == null ? null : new ClaimEntry(holder, Instant.ofEpochMilli(state.getClaimedUntil())));
        record.setRoute(state.getRoute());
        record.setEdits(List.of());
        record.setTrail(state.getTrail().stream()
                .map(entry -> PlainJson.read(Utils.toArray(entry), TrailEntry.class))
                .toList());
        return record;
    }
}
