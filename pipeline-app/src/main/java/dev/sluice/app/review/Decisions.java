package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.sluice.app.access.Caller;
import dev.sluice.app.access.Role;
import dev.sluice.app.http.Body;
import dev.sluice.app.http.Refusal;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.events.DecisionEvent;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.decision.Action;
import dev.sluice.topology.decision.DecisionResult;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns requests into decisions for the arbiter, and its verdicts into answers. */
record Decisions(ArbiterLine arbiter, Replica replica) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MAX_COMMENT_LENGTH = 2_000;
    private static final int MAX_ID_LENGTH = 128;
    private static final int MAX_BULK = 500;
    private static final Pattern REVIEW_ID = Pattern.compile("[\\w-]{1,128}");
    private static final List<Action> DECISIVE = List.of(
            Action.APPROVE, Action.REJECT, Action.REGENERATE, Action.MARK_RIGHT, Action.MARK_WRONG, Action.REPLAY);

    ObjectNode decide(String reviewId, Caller caller, Body body) throws InterruptedException {
        Action action = actionIn(body);
        if (action == Action.REPLAY && !caller.role().includes(Role.OPERATOR)) {
            throw Refusal.forbidden("A replay needs the role operator.");
        }
        Optional<Draft> draft = action == Action.APPROVE ? Draft.in(body) : Optional.empty();
        List<Problem> faults = draft.map(Draft::faults).orElse(List.of());
        if (!faults.isEmpty()) {
            throw invalid(faults, draft);
        }
        String retryId = retryIdIn(body);
        String comment = body.text("comment", MAX_COMMENT_LENGTH);
        DecisionEvent decision = decision(
                reviewId,
                action,
                retryId,
                caller,
                comment,
                draft.map(Draft::json).orElse(null));
        return NODES.objectNode()
                .put("review_id", reviewId)
                .put("decision_id", retryId)
                .put(
                        "status",
                        Words.forStatus(Objects.requireNonNull(
                                win(decision, retryId, draft).getStatus())));
    }

    ObjectNode claim(String reviewId, Caller caller) throws InterruptedException {
        return hold(reviewId, caller, Action.CLAIM);
    }

    ObjectNode release(String reviewId, Caller caller) throws InterruptedException {
        return hold(reviewId, caller, caller.role().includes(Role.OPERATOR) ? Action.REVOKE : Action.RELEASE);
    }

    private ObjectNode hold(String reviewId, Caller caller, Action action) throws InterruptedException {
        String id = UUID.randomUUID().toString();
        win(decision(reviewId, action, id, caller, null, null), id, Optional.empty());
        JsonNode claim = replica.current().item(reviewId).map(Views::claim).orElse(NODES.nullNode());
        return NODES.objectNode().put("review_id", reviewId).set("claim", claim);
    }

    ObjectNode rejectAll(Caller caller, Body body) throws InterruptedException {
        String retryId = retryIdIn(body);
        String comment = body.text("comment", MAX_COMMENT_LENGTH);
        List<DecisionEvent> decisions = new ArrayList<>();
        for (String reviewId : new LinkedHashSet<>(body.texts("review_ids", MAX_BULK))) {
            decisions.add(decision(reviewId, Action.REJECT, retryId, caller, comment, null));
        }
        Map<String, VerdictEvent> verdicts =
                arbiter.ask(decisions.stream().filter(Decisions::mayExist).toList());
        ArrayNode results = NODES.arrayNode();
        int rejected = 0;
        for (DecisionEvent decision : decisions) {
            ObjectNode result = results.addObject().put("review_id", decision.getReviewId());
            try {
                requireWin(decision, verdicts.get(decision.getDecisionId()), Optional.empty());
                result.put("status", 200).putNull("error");
                rejected++;
            } catch (Refusal refusal) {
                result.put("status", refusal.status())
                        .set("error", refusal.body().get("error"));
            }
        }
        return NODES.objectNode()
                .put("rejected", rejected)
                .put("decision_id", retryId)
                .set("results", results);
    }

    /** Gives the verdicts by review id, without those that did not come in time. */
    ObjectNode replayAll(Caller caller, Body body, boolean dryRun) throws InterruptedException {
        String retryId = retryIdIn(body);
        Action action = dryRun ? Action.PREVIEW_REPLAY : Action.REPLAY;
        List<DecisionEvent> decisions = body.texts("review_ids", MAX_BULK).stream()
                .map(reviewId -> decision(reviewId, action, retryId, caller, null, null))
                .filter(Decisions::mayExist)
                .toList();
        ObjectNode answer = NODES.objectNode().put("decision_id", retryId);
        ObjectNode verdicts = answer.putObject("verdicts");
        arbiter.ask(decisions)
                .values()
                .forEach(verdict -> verdicts.putRawValue(
                        String.valueOf(verdict.getReviewId()),
                        new RawValue(new String(PlainJson.write(verdict), UTF_8))));
        return answer;
    }

    private VerdictEvent win(DecisionEvent decision, String retryId, Optional<Draft> draft)
            throws InterruptedException {
        VerdictEvent verdict =
                mayExist(decision) ? arbiter.ask(List.of(decision)).get(decision.getDecisionId()) : null;
        try {
            return requireWin(decision, verdict, draft);
        } catch (Refusal refusal) {
            refusal.body().put("decision_id", retryId);
            if (verdict != null && DecisionResult.of(verdict) == DecisionResult.CONFLICT) {
                refusal.body().put("by", rival(decision.getReviewId()).orElse(null));
            }
            throw refusal;
        }
    }

    private static VerdictEvent requireWin(
            DecisionEvent decision, @Nullable VerdictEvent verdict, Optional<Draft> draft) {
        if (!mayExist(decision)) {
            throw ReviewApi.noSuchItem();
        }
        if (verdict == null) {
            throw Refusal.unavailable(
                    "No verdict came in time, and the decision may yet take effect. Send it again with this decision_id.");
        }
        return switch (DecisionResult.of(verdict)) {
            case WON -> verdict;
            case NOT_FOUND -> throw ReviewApi.noSuchItem();
            case INVALID -> throw invalid(Views.problems(verdict.getErrors()), draft);
            case CONFLICT ->
                throw Facets.PENDING.equals(verdict.getStatus())
                        ? new Refusal(409, "claimed", "Another reviewer has claimed this item.")
                        : new Refusal(
                                409, "already_decided", "This item is already decided: " + verdict.getStatus() + ".");
        };
    }

    /** Who decided or claimed first. The conflict stands even when the index cannot say. */
    private Optional<String> rival(String reviewId) throws InterruptedException {
        Optional<QueueItem> item;
        try {
            item = replica.current().item(reviewId);
        } catch (Refusal unavailable) {
            return Optional.empty();
        }
        return item.map(QueueItem::getDecision)
                .map(decision -> decision.getUser())
                .or(() -> item.map(QueueItem::getClaim).map(claim -> claim.getUser()));
    }

    private static Refusal invalid(List<Problem> problems, Optional<Draft> draft) {
        Draft marked = draft.orElseGet(() -> Draft.of(""));
        Refusal refusal = new Refusal(422, "invalid", "The decision was refused, and nothing was delivered.");
        refusal.body().set("errors", Views.marked(problems, marked.text(), marked.tree()));
        return refusal;
    }

    /**
     * The arbiter's id covers all of the decision, so that a client that uses one id for two decisions is never told
     * that the second has won.
     */
    private static DecisionEvent decision(
            String reviewId,
            Action action,
            String retryId,
            Caller caller,
            @Nullable String comment,
            @Nullable String payload) {
        DecisionEvent decision = new DecisionEvent(reviewId, action.code(), retryId, caller.name(), comment, payload);
        decision.setDecisionId(UUID.nameUUIDFromBytes(PlainJson.write(decision)).toString());
        return decision;
    }

    private static boolean mayExist(DecisionEvent decision) {
        return REVIEW_ID.matcher(decision.getReviewId()).matches();
    }

    private static String retryIdIn(Body body) {
        return Objects.requireNonNullElseGet(
                body.text("decision_id", MAX_ID_LENGTH), () -> UUID.randomUUID().toString());
    }

    private static Action actionIn(Body body) {
        String word = body.text("action", MAX_ID_LENGTH);
        return DECISIVE.stream()
                .filter(action -> Words.forAction(action.code()).equals(word))
                .findAny()
                .orElseThrow(() -> Refusal.badRequest(
                        "action must be approve, reject or regenerate; for an audit sample, right or wrong."));
    }
}
