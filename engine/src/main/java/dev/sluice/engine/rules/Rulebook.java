package dev.sluice.engine.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.cel.EvaluationException;
import dev.sluice.engine.cel.EventView;
import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.BusinessRule;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Deprecation;
import dev.sluice.engine.contract.Policy;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Dimensions;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a payload that has passed its schema by the rest of its contract: actions, rules and sunset. */
public final class Rulebook {
    /** A verdict takes the first of these that it has a finding for. */
    private static final List<Reason> BY_GRAVITY = List.of(
            Reason.ACTION_NOT_ALLOWED,
            Reason.RULE_ERROR,
            Reason.RULE_FAILED,
            Reason.APPROVAL_REQUIRED,
            Reason.REVIEW_REQUESTED,
            Reason.SUNSET);

    private Rulebook() {}

    /**
     * The final verdict. One that was held already only learns of a sunset.
     *
     * @param now null where the sunset is not to be judged
     */
    public static Verdict apply(Accepted response, Verdict verdict, @Nullable Instant now) {
        Problem sunset = now == null ? null : sunset(response.contract(), now);
        if (verdict instanceof Verdict.Held held) {
            return sunset == null
                    ? held
                    : new Verdict.Held(
                            held.reason(),
                            Stream.concat(held.errors().stream(), Stream.of(sunset))
                                    .toList(),
                            held.bestReading(),
                            held.changes(),
                            held.milestones(),
                            held.attempt());
        }
        Verdict.Delivered valid = (Verdict.Delivered) verdict;
        List<Finding> findings = findings(response, valid.payload().tree(), false);
        ActionPolicy actions = response.contract().policy().actions();
        if (actions != null
                && valid.route() != Route.CLEAN
                && findings.stream().noneMatch(finding -> finding.reason() == Reason.APPROVAL_REQUIRED)) {
            findings.addAll(new Actions(response.contract(), actions).lostInRepair(response.answer(), valid));
        }
        if (sunset != null) {
            findings.add(new Finding(Reason.SUNSET, sunset));
        }
        if (findings.isEmpty()) {
            return valid;
        }
        findings.sort(Comparator.comparingInt(finding -> BY_GRAVITY.indexOf(finding.reason())));
        return new Verdict.Held(
                findings.get(0).reason(),
                findings.stream().map(Finding::problem).toList(),
                valid.payload(),
                valid.changes(),
                valid.milestones(),
                valid.attempt());
    }

    /**
     * What is wrong with a ready payload under the schema or, once it passes that, the rules and actions.
     *
     * @param approved a reviewer has approved it, which is all that some rules and actions ask
     */
    public static List<Problem> problems(Accepted response, JsonNode payload, boolean approved) {
        Contract contract = response.contract();
        return contract.accepts(payload)
                ? findings(response, payload, approved).stream()
                        .map(Finding::problem)
                        .toList()
                : contract.problems(payload);
    }

    /** Null until the contract's sunset has passed. */
    public static @Nullable Problem sunset(Contract contract, Instant now) {
        Deprecation deprecation = contract.policy().deprecation();
        if (deprecation == null || !deprecation.isPastSunset(now)) {
            return null;
        }
        String advice = deprecation.replacement() == null
                ? ""
                : "; use " + contract.id().name() + ":" + deprecation.replacement();
        return new Problem(
                Reason.SUNSET.code(), "", contract.id() + " had its sunset on " + deprecation.sunset() + advice);
    }

    /** Whether a new answer could take this one's place with nothing hidden that the policy wants a person to see. */
    public static boolean mayBeReplaced(Accepted response, Verdict.Held held) {
        Contract contract = response.contract();
        ActionPolicy actions = contract.policy().actions();
        Document reading = held.bestReading();
        // A reading that fails its schema has not met the rules yet, and may still plainly ask for a person.
        boolean asksForReview = reading != null
                && findings(response, reading.tree(), false).stream()
                        .anyMatch(finding -> finding.reason() == Reason.REVIEW_REQUESTED);
        return !asksForReview
                && (actions == null || new Actions(contract, actions).areKnownToBeAllowed(response.answer(), held));
    }

    private static List<Finding> findings(Accepted response, JsonNode payload, boolean approved) {
        Policy policy = response.contract().policy();
        List<Finding> findings = new ArrayList<>(0);
        if (policy.actions() != null) {
            findings.addAll(new Actions(response.contract(), policy.actions()).in(payload, approved));
        }
        if (policy.rules().isEmpty()) {
            return findings;
        }
        EventView event = viewOf(response);
        for (BusinessRule rule : policy.rules()) {
            try {
                if (!(approved && rule.asksForReview()) && !rule.require().holds(payload, event)) {
                    findings.add(new Finding(
                            rule.asksForReview() ? Reason.REVIEW_REQUESTED : Reason.RULE_FAILED,
                            new Problem(rule.id(), rule.pointer(), rule.message())));
                }
            } catch (EvaluationException e) {
                findings.add(Finding.of(
                        Reason.RULE_ERROR,
                        rule.pointer(),
                        "the rule " + rule.id() + " cannot be evaluated: " + e.getMessage()));
            }
        }
        return findings;
    }

    /** Rules see the contract and the dimensions as output records give them, and the text wherever it came from. */
    private static EventView viewOf(Accepted response) {
        ContractId id = response.contract().id();
        Dimensions dimensions = response.dimensions();
        return new EventView(response.event(), name -> switch (name) {
            case "schema" ->
                JsonNodeFactory.instance.objectNode().put("name", id.name()).put("version", id.version());
            case "output" -> TextNode.valueOf(response.answer().text());
            case "model" -> TextNode.valueOf(dimensions.model());
            case "prompt_version" -> TextNode.valueOf(dimensions.promptVersion());
            case "project" -> TextNode.valueOf(dimensions.project());
            case "task_type" -> TextNode.valueOf(dimensions.taskType());
            default -> MissingNode.getInstance();
        });
    }
}
