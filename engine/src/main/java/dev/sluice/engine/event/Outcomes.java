package dev.sluice.engine.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Deprecation;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ModelAttempt;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.ChangeEntry;
import dev.sluice.events.DeprecationEntry;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.RepairEntry;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.SchemaRef;
import dev.sluice.events.ValidatedEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the public record of a verdict. */
public final class Outcomes {
    private Outcomes() {}

    public static ValidatedEvent validated(Accepted response, Verdict.Delivered verdict) {
        ValidatedEvent record = new ValidatedEvent();
        record.setRequestId(response.requestId());
        record.setSchema$(schema(response));
        record.setModel(response.dimensions().model());
        record.setPromptVersion(response.dimensions().promptVersion());
        record.setProject(response.dimensions().project());
        record.setTaskType(response.dimensions().taskType());
        record.setRoute(verdict.route().code());
        record.setConversions(List.of());
        record.setPayload(verdict.payload().json());
        record.setChanges(changes(verdict));
        record.setRepair(repair(verdict));
        record.setJsonParsed(verdict.milestones().parsed());
        record.setSchemaValid(verdict.milestones().schemaValid());
        record.setRepairTried(verdict.milestones().repairTried());
        record.setInputTokens(response.event().getInputTokens());
        record.setOutputTokens(response.event().getOutputTokens());
        record.setContext(response.event().getContext());
        record.setDeprecated(deprecation(response.contract()));
        return record;
    }

    public static ReviewEvent review(Accepted response, Verdict.Held verdict) {
        Document bestReading = verdict.bestReading();
        ReviewEvent record = describe(response);
        record.setReason(verdict.reason().code());
        record.setErrors(errors(verdict.errors()));
        record.setBestReading(bestReading == null ? null : bestReading.json());
        record.setChanges(changes(verdict));
        record.setRepair(repair(verdict));
        record.setJsonParsed(verdict.milestones().parsed());
        record.setSchemaValid(verdict.milestones().schemaValid());
        record.setRepairTried(verdict.milestones().repairTried());
        return record;
    }

    /** A delivered record as a reviewer sees it, under an id that no held answer has. */
    public static ReviewEvent sample(Accepted response, ValidatedEvent delivered) {
        ReviewEvent record = describe(response);
        record.setReviewId(record.getReviewId() + "-audit");
        record.setReason("audit_sample");
        record.setErrors(List.of());
        record.setBestReading(delivered.getPayload());
        record.setChanges(delivered.getChanges());
        record.setRepair(delivered.getRepair());
        record.setJsonParsed(delivered.getJsonParsed());
        record.setSchemaValid(delivered.getSchemaValid());
        record.setRepairTried(delivered.getRepairTried());
        return record;
    }

    private static ReviewEvent describe(Accepted response) {
        ReviewEvent record = new ReviewEvent();
        record.setRequestId(response.requestId());
        record.setSchema$(schema(response));
        record.setModel(response.dimensions().model());
        record.setPromptVersion(response.dimensions().promptVersion());
        record.setProject(response.dimensions().project());
        record.setTaskType(response.dimensions().taskType());
        record.setReviewId(ReviewIds.of(response));
        record.setOutput(response.answer().text());
        record.setAlternatives(response.answer().alternatives());
        record.setFinishReason(response.event().getFinishReason());

        record.setInputTokens(response.event().getInputTokens());
        record.setOutputTokens(response.event().getOutputTokens());
        record.setContext(response.event().getContext());
        record.setDeprecated(deprecation(response.contract()));
        return record;
    }

    /** The original's record as another version's consumers get it. */
    public static ValidatedEvent converted(ValidatedEvent original, Contract target, Document payload) {
        ValidatedEvent copy = new ValidatedEvent();
        original.getSchema().getFields().forEach(field -> copy.put(field.pos(), original.get(field.pos())));
        copy.setSchema$(new SchemaRef(target.id().name(), target.id().version()));
        copy.setPayload(payload.json());
        copy.setConvertedFrom(original.getSchema$().getVersion());
        copy.setConversions(List.of());
        copy.setDeprecated(deprecation(target));
        return copy;
    }

    private static @Nullable DeprecationEntry deprecation(Contract contract) {
        Deprecation deprecation = contract.policy().deprecation();
        if (deprecation == null) {
            return null;
        }
        DeprecationEntry entry = new DeprecationEntry();
        entry.setSunset(Objects.toString(deprecation.sunset(), null));
        entry.setReplacement(deprecation.replacement());
        return entry;
    }

    private static @Nullable RepairEntry repair(Verdict verdict) {
        ModelAttempt attempt = verdict.attempt();
        if (attempt == null) {
            return null;
        }
        RepairEntry entry = new RepairEntry();
        entry.setKind(attempt.kind().code());
        entry.setModel(attempt.model());
        entry.setFidelityChecked(attempt.fidelityChecked());
        entry.setInputTokens(attempt.inputTokens());
        entry.setOutputTokens(attempt.outputTokens());
        entry.setMilliseconds(attempt.milliseconds());
        entry.setReply(verdict instanceof Verdict.Held ? attempt.reply() : null);
        entry.setErrors(errors(attempt.errors()));
        return entry;
    }

    public static List<ErrorEntry> errors(List<Problem> errors) {
        return errors.stream()
                .map(error -> new ErrorEntry(error.code(), error.pointer(), error.message()))
                .toList();
    }

    private static SchemaRef schema(Accepted response) {
        ContractId id = response.contract().id();
        return new SchemaRef(id.name(), id.version());
    }

    private static List<ChangeEntry> changes(Verdict verdict) {
        List<ChangeEntry> entries = new ArrayList<>(verdict.changes().size());
        for (Change change : verdict.changes()) {
            ChangeEntry entry = new ChangeEntry();
            entry.setKind(change.kind().code());
            entry.setPointer(change.pointer());
            entry.setBefore(json(change.before()));
            entry.setAfter(json(change.after()));
            entries.add(entry);
        }
        return entries;
    }

    private static @Nullable String json(@Nullable JsonNode value) {
        return value == null ? null : Document.of(value).json();
    }
}
