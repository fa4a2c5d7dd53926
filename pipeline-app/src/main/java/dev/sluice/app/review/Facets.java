package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.queue.ItemStatus;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/**
 * What many items have in common. The index counts the items of each combination.
 *
 * @param code of the first error
 * @param pointer of the first error, with a star for each list index
 */
record Facets(
        String kind,
        String status,
        String contract,
        String reason,
        String model,
        String promptVersion,
        String group,
        String code,
        String pointer) {
    static final String PENDING = ItemStatus.PENDING.code();

    static Facets of(QueueItem item) {
        ReviewEvent review = item.getReview();
        String contract =
                review.getSchema$().getName() + "/" + review.getSchema$().getVersion();
        ErrorEntry first = review.getErrors().stream().findFirst().orElseGet(() -> new ErrorEntry("", "", ""));
        String pointer = JsonValues.excerpt(Fault.anyIndex(first.getPointer()));
        UUID likeness = UUID.nameUUIDFromBytes(String.join("\n", contract, review.getReason(), first.getCode(), pointer)
                .getBytes(UTF_8));
        return new Facets(
                item.getKind(),
                Words.forStatus(item.getStatus()),
                contract,
                review.getReason(),
                review.getModel(),
                review.getPromptVersion(),
                HexFormat.of().toHexDigits(likeness.getLeastSignificantBits()),
                first.getCode(),
                pointer);
    }

    boolean isPending() {
        return status.equals(PENDING);
    }

    List<String> fields() {
        return List.of(kind, status, contract, reason, model, promptVersion, group, code, pointer);
    }

    static Facets from(List<String> fields) {
        var next = fields.iterator();
        return new Facets(
                next.next(),
                next.next(),
                next.next(),
                next.next(),
                next.next(),
                next.next(),
                next.next(),
                next.next(),
                next.next());
    }
}
