package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.sluice.app.text.Indented;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.review.Approval;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.events.ClaimEntry;
import dev.sluice.events.DecisionEntry;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.PlainJson;
import dev.sluice.events.QueueItem;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.queue.ItemStatus;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** Items as the API shows them. */
final class Views {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int LISTED_ERRORS = 20;

    private Views() {}

    static ObjectNode entry(QueueItem item) {
        ReviewEvent review = item.getReview();
        ObjectNode json = NODES.objectNode()
                .put("review_id", item.getReviewId())
                .put("request_id", review.getRequestId())
                .put("kind", item.getKind())
                .put("status", Words.forStatus(item.getStatus()));
        json.set("schema", plain(review.getSchema$()));
        json.put("model", review.getModel())
                .put("prompt_version", review.getPromptVersion())
                .put("project", review.getProject())
                .put("task_type", review.getTaskType())
                .put("reason", review.getReason())
                .put("group", Facets.of(item).group());
        json.set(
                "errors", plain(review.getErrors().stream().limit(LISTED_ERRORS).toList()));
        json.put("error_count", review.getErrors().size())
                .put("excerpt", JsonValues.excerpt(review.getOutput()))
                .put("created_at", item.getArrival().toString());
        json.set("claim", claim(item));
        return json.set("decision", decision(item.getDecision()));
    }

    static ObjectNode whole(QueueItem item, Checks checks) {
        ReviewEvent review = item.getReview();
        String reading = review.getBestReading();
        ObjectNode json = entry(item)
                .put("output", review.getOutput())
                .put("finish_reason", review.getFinishReason())
                .put("resends", item.getResends())
                .put("approvable", checks.isApprovable(item))
                .put("attempt_text", checks.attempt(review));
        review.getAlternatives().forEach(json.putArray("alternatives")::add);
        JsonNode document = reading == null || !Marks.followsPointersIn(review.getOutput())
                ? NODES.nullNode()
                : Draft.of(reading).tree();
        json.set("errors", marked(problems(review.getErrors()), review.getOutput(), document));
        putDocument(json, "best_reading", reading);
        putDocument(json, "payload", item.getPayload());
        json.set("changes", plain(review.getChanges()));
        json.set("edits", plain(item.getEdits()));
        json.set("repair", plain(review.getRepair()));
        putDocument(json, "context", review.getContext());
        ArrayNode trail = json.putArray("trail");
        item.getTrail()
                .forEach(step -> trail.addObject()
                        .put("at", step.getTime().toString())
                        .put("event", step.getEvent())
                        .put("by", step.getUser())
                        .put("comment", step.getDetail()));
        return json;
    }

    static ObjectNode check(ReviewEvent review, Draft draft, Checks checks) {
        Approval approval = checks.of(review, draft);
        List<Problem> problems = approval.errors();
        ObjectNode json = NODES.objectNode().put("valid", problems.isEmpty());
        json.set("errors", marked(problems, draft.text(), draft.tree()));
        ArrayNode changes = json.putArray("changes");
        for (Change edit : approval.edits()) {
            ObjectNode change =
                    changes.addObject().put("kind", edit.kind().code()).put("pointer", edit.pointer());
            putDocument(change, "before", edit.before() == null ? null : JsonValues.write(edit.before()));
            putDocument(change, "after", edit.after() == null ? null : JsonValues.write(edit.after()));
        }
        return json;
    }

    /** A review record is also an input event, since unknown fields are ignored. */
    static void export(JsonGenerator out, QueueItem item) throws IOException {
        boolean right = item.getStatus().equals(ItemStatus.RIGHT.code());
        out.writeStartObject();
        PlainJson.writeFields(out, item.getReview());
        out.writeStringField("status", Words.forStatus(item.getStatus()));
        out.writeFieldName("decision");
        out.writeRawValue(JsonValues.write(decision(item.getDecision())));
        out.writeFieldName("expected");
        out.writeRawValue(Optional.ofNullable(right ? item.getReview().getBestReading() : item.getPayload())
                .orElse("null"));
        out.writeEndObject();
        out.writeRaw('\n');
    }

    static JsonNode claim(QueueItem item) {
        ClaimEntry claim = item.getClaim();
        if (claim == null || item.getDecision() != null || claim.getUntil().isBefore(Instant.now())) {
            return NODES.nullNode();
        }
        return NODES.objectNode()
                .put("by", claim.getUser())
                .put("until", claim.getUntil().toString());
    }

    static List<Problem> problems(List<ErrorEntry> errors) {
        return errors.stream()
                .map(error -> new Problem(error.getCode(), error.getPointer(), error.getMessage()))
                .toList();
    }

    /** The errors, each with its place in the text from which the document was read. */
    static ArrayNode marked(List<Problem> problems, String text, JsonNode document) {
        ArrayNode errors = NODES.arrayNode();
        if (problems.isEmpty()) {
            return errors;
        }
        Marks marks = new Marks(text, document);
        for (Problem problem : problems) {
            Optional<Marks.Span> span = marks.of(problem);
            errors.addObject()
                    .put("code", problem.code())
                    .put("pointer", problem.pointer())
                    .put("message", problem.message())
                    .put("start", span.map(Marks.Span::start).orElse(null))
                    .put("end", span.map(Marks.Span::end).orElse(null));
        }
        return errors;
    }

    static void putDocument(ObjectNode json, String name, @Nullable String document) {
        json.set(name, raw(document));
        json.put(name + "_text", document == null ? null : Indented.of(document));
    }

    private static JsonNode decision(@Nullable DecisionEntry decision) {
        if (decision == null) {
            return NODES.nullNode();
        }
        return NODES.objectNode()
                .put("action", Words.forAction(decision.getAction()))
                .put("by", decision.getUser())
                .put("at", decision.getTime().toString())
                .put("comment", decision.getComment());
    }

    private static ArrayNode plain(List<? extends SpecificRecordBase> records) {
        return NODES.arrayNode().addAll(records.stream().map(Views::plain).toList());
    }

    private static JsonNode plain(@Nullable SpecificRecordBase record) {
        return raw(record == null ? null : new String(PlainJson.write(record), UTF_8));
    }

    private static JsonNode raw(@Nullable String json) {
        return json == null ? NODES.nullNode() : NODES.rawValueNode(new RawValue(json));
    }
}
