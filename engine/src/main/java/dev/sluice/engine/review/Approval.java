package dev.sluice.engine.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Dimensions;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.RawEvent;
import dev.sluice.events.ReviewEvent;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reviewer would deliver, checked against the whole contract. Nothing is repaired.
 *
 * @param payload null where there is no document to check
 * @param errors empty exactly when the payload may be delivered
 * @param edits what leads from the best reading to the payload
 */
public record Approval(@Nullable Document payload, List<Problem> errors, List<Change> edits) {
    /** The best reading of an answer held for one of these may lack a part, or be one of two. */
    private static final Set<String> UNSURE = Stream.of(
                    Reason.CUT_OFF,
                    Reason.AMBIGUOUS,
                    Reason.REFUSED,
                    Reason.FILTERED,
                    Reason.EMPTY,
                    Reason.NO_JSON,
                    Reason.SYNTAX,
                    Reason.OMISSION,
                    Reason.TOO_DEEP,
                    Reason.TOO_COMPLEX)
            .map(Reason::code)
            .collect(Collectors.toUnmodifiableSet());

    /** Checks the text of a payload for a held answer. Bad input is among the errors. */
    public static Approval of(Contract contract, ReviewEvent review, String payload) {
        return of(response(contract, review), review.getBestReading(), payload);
    }

    public static Approval of(Accepted response, @Nullable String bestReading, String payload) {
        JsonNode value;
        try {
            value = StrictJson.read(payload);
        } catch (MalformedJsonException e) {
            return refused(Reason.SYNTAX.code(), "the payload cannot be read: " + e.getMessage());
        }
        return new Approval(
                Document.of(value),
                Engine.checkApproval(response, value),
                JsonDiff.between(bestReading == null ? null : StrictJson.read(bestReading), value));
    }

    /**
     * Approves the best reading that the reviewer was shown. The text is read again, since a contract that has changed
     * may accept a reading that the first verdict never had to doubt.
     */
    public static Approval asItStands(Accepted response, @Nullable String bestReading) {
        if (bestReading == null) {
            return needsPayload("the item has no best reading");
        }
        Verdict today = Engine.checkSchema(response.contract(), response.answer());
        if (today instanceof Verdict.Held held && !hasWholeReading(held.reason().code())) {
            return needsPayload("the best reading may be partial, or one of two ("
                    + held.reason().code() + ")");
        }
        Document reading = today instanceof Verdict.Delivered delivered
                ? delivered.payload()
                : ((Verdict.Held) today).bestReading();
        if (reading == null
                || !JsonDiff.between(StrictJson.read(bestReading), reading.tree())
                        .isEmpty()) {
            return needsPayload("today's contract reads the output differently");
        }
        return of(response, bestReading, bestReading);
    }

    public static Approval needsPayload(String why) {
        return refused("needs_payload", why + ", so the approval must bring a payload");
    }

    /** Whether the best reading of an answer that rules held for this reason is all that the text says. */
    public static boolean hasWholeReading(String reason) {
        return !UNSURE.contains(reason);
    }

    /** As much of the response as its review record tells, which is too little to judge its text again. */
    public static Accepted response(Contract contract, ReviewEvent review) {
        RawEvent event = new RawEvent();
        event.getSchema().getFields().stream()
                .filter(field -> review.hasField(field.name()))
                .forEach(field -> event.put(field.pos(), review.get(field.name())));
        return new Accepted(
                event,
                new Dimensions(review.getModel(), review.getPromptVersion(), review.getProject(), review.getTaskType()),
                contract,
                new Answer(review.getOutput(), Finish.UNKNOWN, review.getAlternatives()));
    }

    private static Approval refused(String code, String message) {
        return new Approval(null, List.of(new Problem(code, "", message)), List.of());
    }
}
