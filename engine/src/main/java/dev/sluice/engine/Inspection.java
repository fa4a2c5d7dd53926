package dev.sluice.engine;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.List;

/** One answer on its way through the stages, which run once each and in the order in which they are declared. */
public final class Inspection {
    private static final ObjectMapper STRICT =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Contract contract;
    private final Answer answer;
    private String text = "";
    private JsonNode value = MissingNode.getInstance();
    private List<Problem> errors = List.of(new Problem("no_json", "", "the output holds no JSON"));

    public Inspection(Contract contract, Answer answer) {
        this.contract = contract;
        this.answer = answer;
    }

    public Inspection clean() {
        text = answer.text().strip();
        return this;
    }

    public Inspection parse() {
        try {
            value = STRICT.readTree(text);
        } catch (JsonProcessingException e) {
            value = MissingNode.getInstance();
        }
        return this;
    }

    public Inspection validate() {
        if (!value.isMissingNode()) {
            errors = contract.problems(value);
        }
        return this;
    }

    /** The last stage: repairs by rule where the answer needs it, and gives the verdict. */
    public Verdict repair() {
        boolean parsed = !value.isMissingNode();
        Milestones milestones = new Milestones(parsed, errors.isEmpty(), false);
        return errors.isEmpty()
                ? new Verdict.Delivered(Document.of(value), Route.CLEAN, List.of(), milestones)
                : new Verdict.Held(parsed ? Reason.SCHEMA : Reason.NO_JSON, errors, null, List.of(), milestones);
    }
}
