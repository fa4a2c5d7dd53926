package dev.sluice.app.review;

import dev.sluice.app.text.Indented;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.review.Approval;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.queue.ItemKind;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engine says of an item under today's contract. It is advice: the arbiter judges again. */
record Checks(Supplier<Contracts> contracts) {
    Approval of(ReviewEvent review, Draft draft) {
        Contract contract = contractOf(review);
        List<Problem> faults = contract == null
                ? List.of(new Problem("unknown_contract", "", "the contract " + idOf(review) + " is not loaded"))
                : draft.faults();
        return contract != null && faults.isEmpty()
                ? Approval.of(contract, review, draft.json())
                : new Approval(null, faults, List.of());
    }

    boolean isApprovable(QueueItem item) {
        String reading = item.getReview().getBestReading();
        return item.getStatus().equals(Facets.PENDING)
                && item.getKind().equals(ItemKind.REVIEW.code())
                && !item.getNeedsPayload()
                && reading != null
                && of(item.getReview(), Draft.of(reading)).errors().isEmpty();
    }

    /** The document in the repair model's reply, or else the reply. */
    @Nullable
    String attempt(ReviewEvent review) {
        String reply = review.getRepair() == null ? null : review.getRepair().getReply();
        Contract contract = contractOf(review);
        if (reply == null || contract == null) {
            return reply;
        }
        Verdict verdict = Engine.checkSchema(contract, new Answer(reply, Finish.UNKNOWN));
        Document document =
                verdict instanceof Verdict.Held held ? held.bestReading() : ((Verdict.Delivered) verdict).payload();
        return document == null ? reply : Indented.of(document.json());
    }

    private @Nullable Contract contractOf(ReviewEvent review) {
        return contracts.get().find(idOf(review));
    }

    private static ContractId idOf(ReviewEvent review) {
        return new ContractId(review.getSchema$().getName(), review.getSchema$().getVersion());
    }
}
