package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.clean.Cleaned;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.Shapes;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.judge.Trial;
import dev.sluice.engine.notation.Framing;
import dev.sluice.engine.notation.Notations;
import dev.sluice.engine.notation.Readings;
import dev.sluice.engine.read.Candidate;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.read.Scan;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a held answer states, in whatever notation.
 *
 * @param readings never empty; a text can be both YAML and Markdown, and each reading holds all of its values
 * @param changes what was set aside or mended to get them
 * @param length of the text
 */
public record Original(Contract contract, Readings readings, List<Change> changes, int length) {
    private static final Set<Reason> FAULTS_OF_FORM =
            EnumSet.of(Reason.SCHEMA, Reason.SYNTAX, Reason.NO_JSON, Reason.REPAIR_OFF);

    /**
     * Null where no reply could pass the check, so that a call would be wasted.
     *
     * @param held the engine's verdict on the answer
     */
    public static @Nullable Original of(Contract contract, Answer answer, Verdict.Held held) {
        if (!isFaultOfForm(held)) {
            return null;
        }
        Document best = held.bestReading();
        boolean saysAll = held.reason() == Reason.SCHEMA
                && !dropsKeys(held.changes())
                && held.changes().stream().noneMatch(change -> change.kind() == ChangeKind.PROSE_REMOVED);
        Original original = best != null && saysAll
                ? asHeld(contract, best.tree(), held, answer.text().length())
                : fromText(contract, answer, held);
        return original.readings().isEmpty() ? null : original;
    }

    /** For an answer whose best reading may leave out some of its values. */
    private static Original fromText(Contract contract, Answer answer, Verdict.Held held) {
        Cleaned output = Cleaned.of(answer.text());
        Scan scan = Scan.of(
                output,
                answer.finish() == Finish.FINISHED,
                contract.repairPolicy().guards(RepairPolicy.Guard.LATEX));
        Predicate<String> isField = name -> contract.shapes().allNames().contains(Names.fold(name));
        Trial json = trialBehind(held, scan, contract);
        if (json == null || isOnlyAPart(json.candidate(), scan.output(), isField)) {
            return inNotation(contract, scan.output(), answer.finish(), isField);
        }
        return json.reading().isSound()
                ? inJson(contract, json, held, output.end())
                : inBrokenJson(contract, json.candidate(), scan.output(), held);
    }

    /** The further readings that come of undoing a {@link Layout}. */
    List<JsonNode> inOtherLayouts() {
        Shapes shapes = contract.shapes();
        return readings.stream()
                .flatMap(reading -> Stream.of(Layout.values())
                        .map(layout -> layout.undo(reading, shapes.root(), shapes.allNames()))
                        .filter(other -> !other.equals(reading)))
                .toList();
    }

    /** A missing quote looks like two readings to the rules. Quotes that truly have two get no reading here either. */
    private static boolean isFaultOfForm(Verdict.Held held) {
        return FAULTS_OF_FORM.contains(held.reason())
                || (held.reason() == Reason.AMBIGUOUS
                        && held.errors().stream()
                                .allMatch(error -> error.code().equals(Fault.Kind.AMBIGUOUS_QUOTES.code())));
    }

    private static @Nullable Trial trialBehind(Verdict.Held held, Scan scan, Contract contract) {
        Document best = held.bestReading();
        return best == null
                ? null
                : scan.candidates().stream()
                        .filter(candidate -> !candidate.draft())
                        .map(candidate -> Trial.of(candidate, contract).fitted(contract))
                        .filter(trial -> trial.value().equals(best.tree()))
                        .findFirst()
                        .orElse(null);
    }

    /** As in YAML or Markdown that gives one of its values as JSON. */
    private static boolean isOnlyAPart(Candidate json, Cleaned output, Predicate<String> isField) {
        String before = output.text().substring(output.start(), Math.max(output.start(), json.start()));
        String after = output.text().substring(Math.min(json.end(), output.end()), output.end());
        return (before.startsWith("<") && after.indexOf("</") != after.lastIndexOf("</"))
                || before.startsWith("|")
                || Notations.opensCall(before)
                || Notations.hasLabelledValues(before + "\n" + after, isField);
    }

    /** A field or a wrapper key that rules would drop may be the very value that another place lacks. */
    private static boolean dropsKeys(List<Change> changes) {
        return changes.stream()
                .anyMatch(change ->
                        change.kind() == ChangeKind.EXTRA_FIELD_DROPPED || change.kind() == ChangeKind.WRAPPER_REMOVED);
    }

    private static Original asHeld(Contract contract, JsonNode value, Verdict.Held held, int length) {
        boolean hopeless = Prospects.areNil(value, contract, held.errors());
        return new Original(contract, hopeless ? Readings.none() : Readings.of(List.of(value)), held.changes(), length);
    }

    private static Original inJson(Contract contract, Trial json, Verdict.Held held, int length) {
        if (!dropsKeys(json.fitChanges())) {
            return asHeld(contract, json.value(), held, length);
        }
        List<Change> changes = held.changes()
                .subList(0, held.changes().size() - json.fitChanges().size());
        return new Original(contract, Readings.of(List.of(json.reading().value())), changes, length);
    }

    private static Original inBrokenJson(Contract contract, Candidate json, Cleaned output, Verdict.Held held) {
        // A missing quote or bracket hides where the document ends, so it is taken to reach the last bracket.
        String text = output.text().substring(0, output.end());
        int end = Math.max(json.start(), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);
        String rest = text.substring(end).strip();
        boolean whole = rest.startsWith("```") || Framing.of(rest).body().isBlank();
        List<Change> changes = new ArrayList<>(held.changes());
        changes.removeIf(change -> !change.kind().isCleaning());
        String body = text.substring(json.start(), end);
        changes.add(reformatted(body));
        return new Original(
                contract, whole ? Readings.of(Notations.readBroken(body)) : Readings.none(), changes, text.length());
    }

    private static Original inNotation(Contract contract, Cleaned output, Finish finish, Predicate<String> isField) {
        Framing framing = Framing.of(output.text().substring(output.start(), output.end()));
        List<Change> changes = new ArrayList<>(output.changes());
        for (String line : framing.removed()) {
            ChangeKind kind = line.startsWith("```") ? ChangeKind.FENCE_REMOVED : ChangeKind.PROSE_REMOVED;
            changes.add(new Change(kind, "", TextNode.valueOf(JsonValues.excerpt(line)), null));
        }
        changes.add(reformatted(framing.body()));
        // These notations read well wherever they stop, so an open fence may be the only sign of a cut.
        boolean mayBeCutOff = finish != Finish.FINISHED && framing.leavesFenceOpen();
        return new Original(
                contract,
                mayBeCutOff ? Readings.none() : Notations.read(framing.body(), isField),
                changes,
                output.end());
    }

    static Change reformatted(String text) {
        return new Change(ChangeKind.REFORMATTED, "", TextNode.valueOf(JsonValues.excerpt(text)), null);
    }
}
