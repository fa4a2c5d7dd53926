package dev.sluice.engine.versions;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.convert.Converter;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.rules.Rulebook;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Route;
import dev.sluice.events.ConversionEntry;
import dev.sluice.events.ValidatedEvent;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the copies of a validated record for the other versions that its contract converts to. */
public final class Conversions {
    private static final int MAX_ERRORS = 5;

    /** A record for the topic of another version. */
    public record Copy(Contract contract, ValidatedEvent record, JsonNode payload) {
        public ContractId target() {
            return contract.id();
        }
    }

    private record Step(Contract contract, @Nullable JsonNode payload) {}

    private final Contracts contracts;
    private final Accepted response;
    private final ValidatedEvent original;
    private final Instant now;
    private final List<ConversionEntry> entries = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();

    private Conversions(Contracts contracts, Accepted response, ValidatedEvent original, Instant now) {
        this.contracts = contracts;
        this.response = response;
        this.original = original;
        this.now = now;
    }

    /**
     * The copies that pass their contracts. Each version is reached once, by its shortest chain of converters. Every
     * conversion is noted in the original's {@code conversions}, a failed one with its errors.
     *
     * @param payload that of the original
     */
    public static List<Copy> of(
            Contracts contracts, Accepted response, ValidatedEvent original, JsonNode payload, Instant now) {
        if (response.contract().policy().converters().isEmpty()) {
            return List.of();
        }
        Conversions conversions = new Conversions(contracts, response, original, now);
        conversions.follow(payload);
        original.setConversions(conversions.entries);
        return conversions.copies;
    }

    /** Notes on the original that a copy could not be written after all. */
    public static void withdraw(ValidatedEvent original, Copy copy, String message) {
        original.getConversions().stream()
                .filter(entry -> entry.getVersion().equals(copy.target().version()))
                .forEach(entry -> entry.setErrors(Outcomes.errors(failure(message))));
    }

    private void follow(JsonNode payload) {
        Set<ContractId> reached = new HashSet<>(Set.of(response.contract().id()));
        Deque<Step> steps = new ArrayDeque<>(List.of(new Step(response.contract(), payload)));
        while (!steps.isEmpty()) {
            Step from = steps.remove();
            from.contract().policy().converters().forEach((id, converter) -> {
                if (!reached.add(id)) {
                    return;
                }
                Contract target = contracts.find(id);
                if (target == null) {
                    note(id, failure("the contract " + id + " is not loaded"));
                } else {
                    steps.add(new Step(target, convert(from, converter, target)));
                }
            });
        }
    }

    /** Null if there is no valid payload for a chain to go on with. */
    private @Nullable JsonNode convert(Step from, Converter converter, Contract target) {
        JsonNode source = from.payload();
        if (source == null) {
            note(target.id(), failure("the conversion to " + from.contract().id() + " before it failed"));
            return null;
        }
        try {
            JsonNode payload = converter.apply(source);
            Accepted converted = new Accepted(response.event(), response.dimensions(), target, response.answer());
            boolean approved = original.getRoute().equals(Route.REVIEW.code());
            List<Problem> errors = Rulebook.problems(converted, payload, approved);
            if (!errors.isEmpty()) {
                payload = withoutRefusedNulls(payload, target);
                errors = Rulebook.problems(converted, payload, approved);
            }
            Problem sunset = Rulebook.sunset(target, now);
            if (errors.isEmpty() && sunset == null) {
                copies.add(new Copy(target, Outcomes.converted(original, target, Document.of(payload)), payload));
            }
            note(target.id(), errors.isEmpty() && sunset != null ? List.of(sunset) : errors);
            return errors.isEmpty() ? payload : null;
        } catch (RuntimeException | StackOverflowError e) {
            // Whatever a user's program makes, the original is delivered.
            note(target.id(), failure(Objects.requireNonNullElse(e.getMessage(), "the result is nested too deeply")));
            return null;
        }
    }

    /** JSLT reads an absent field as null, so a null that the target refuses stands for absence. */
    private static JsonNode withoutRefusedNulls(JsonNode payload, Contract target) {
        JsonNode current = payload;
        boolean removed = true;
        while (removed && !target.accepts(current)) {
            removed = false;
            current = current.deepCopy();
            List<Problem> problems = target.problems(current);
            boolean many = problems.stream().anyMatch(problem -> problem.code().equals("more_errors"));
            for (Problem problem : problems) {
                JsonPointer at = JsonPointer.compile(problem.pointer());
                if (!at.matches()
                        && current.at(at).isNull()
                        && current.at(at.head()).isObject()) {
                    removeNull(current, at, many);
                    removed = true;
                }
            }
        }
        return current;
    }

    /** Where only some errors are listed, each stands for every item of its list, or the work would be quadratic. */
    private static void removeNull(JsonNode value, JsonPointer at, boolean inEveryItem) {
        JsonNode member = value.isArray() ? value.path(at.getMatchingIndex()) : value.path(at.getMatchingProperty());
        if (at.tail().matches()) {
            if (value instanceof ObjectNode owner && member.isNull()) {
                owner.remove(at.getMatchingProperty());
            }
        } else if (value.isArray() && inEveryItem) {
            value.forEach(item -> removeNull(item, at.tail(), true));
        } else {
            removeNull(member, at.tail(), inEveryItem);
        }
    }

    private void note(ContractId target, List<Problem> errors) {
        entries.add(new ConversionEntry(
                target.version(),
                errors.isEmpty()
                        ? List.of()
                        : Outcomes.errors(errors.subList(0, Math.min(errors.size(), MAX_ERRORS)))));
    }

    private static List<Problem> failure(String message) {
        return List.of(new Problem("conversion_failed", "", message));
    }
}
