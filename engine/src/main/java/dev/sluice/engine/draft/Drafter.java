package dev.sluice.engine.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Verdict;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Drafts a JSON Schema from sample outputs: as strict as they give evidence for, and passed by every usable one. */
public final class Drafter {
    private static final ContractId ID = new ContractId("draft", "v1");

    /** A citation such as {@code [1]} fails this, so it does not contest the document beside it. */
    private static final Contract RECORDS = Contract.of(ID, """
            {"type": ["object", "array"], "minProperties": 1, "minItems": 1, "items": {"type": "object"}}""");

    private static final Contract ANY_LIST = Contract.of(ID, "{\"type\": [\"object\", \"array\"]}");

    /** Repeats of a document are no further evidence. */
    private final Set<JsonNode> documents = new LinkedHashSet<>();

    /** Takes in a sample, or says why it cannot be used. */
    public Optional<String> add(Answer answer) {
        Verdict verdict = Engine.check(ANY_LIST, answer);
        if (verdict instanceof Verdict.Held && Engine.check(RECORDS, answer) instanceof Verdict.Delivered record) {
            verdict = record;
        }
        if (verdict instanceof Verdict.Held held) {
            return Optional.of(
                    held.reason().code() + ": " + held.errors().get(0).message());
        }
        JsonNode document = ((Verdict.Delivered) verdict).payload().tree();
        if (document.path("properties").isObject()
                && (document.has("$schema") || document.path("type").asText().equals("object"))) {
            return Optional.of("non_answer: the document is a schema, and not an answer to one");
        }
        documents.add(document);
        return Optional.empty();
    }

    /** How many different documents were taken in. */
    public int distinct() {
        return documents.size();
    }

    /** Needs at least one sample. */
    public ObjectNode schema() {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        schema.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        return schema.setAll(Inference.of(List.copyOf(documents), 0));
    }
}
