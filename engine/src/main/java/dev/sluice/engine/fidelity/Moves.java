package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.notation.Caveats;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Within one item, traces each value of the reply that has no namesake to one of the original, using each once. */
final class Moves {
    /** @param namesake what the original has in the same place, in another shape */
    private record Sought(Target target, @Nullable Source namesake) {}

    private final Comparison comparison;
    private final Findings findings;
    private final Placement placement;
    private final List<Source> offered = new ArrayList<>();
    private final Map<String, List<Source>> offeredByKey = new HashMap<>();
    private final List<Sought> sought = new ArrayList<>();

    Moves(Comparison comparison, Findings findings) {
        this.comparison = comparison;
        this.findings = findings;
        this.placement = new Placement(comparison);
    }

    void offer(Source source) {
        comparison.spend(1);
        offered.add(source);
        offeredByKey
                .computeIfAbsent(source.path().last(), unused -> new ArrayList<>())
                .add(source);
        source.members().forEach(this::offer);
    }

    void seek(Target target, @Nullable Source namesake) {
        comparison.spend(1);
        if (target.value().isObject() && !target.value().isEmpty()) {
            target.members().forEach(member -> seek(member, null));
        } else {
            sought.add(new Sought(target, namesake));
            taken(target);
        }
    }

    /** Makes known a field that a value's name may point to. */
    void taken(Target target) {
        placement.addField(target);
    }

    void trace() {
        List<Sought> open = new ArrayList<>();
        // Lists come first, since one may take a whole object. Those of one item add to what is sought.
        for (int i = 0; i < sought.size(); i++) {
            if (!sought.get(i).target().value().isArray() || !traceList(sought.get(i))) {
                open.add(sought.get(i));
            }
        }
        open.removeIf(one -> !one.target().value().isNull() && traceValue(one));
        open.removeIf(one -> !one.target().value().isNull() && traceKey(one.target()));
        for (Source source : offered) {
            if (!open.isEmpty() && source.value().isTextual() && source.isFree()) {
                comparison.spend(open.size());
                List<Target> pieces = Pieces.of(
                        source,
                        open.stream()
                                .map(Sought::target)
                                .filter(this::mayBePiece)
                                .toList(),
                        comparison,
                        findings);
                open.removeIf(one -> pieces.contains(one.target()));
            }
        }
        open.removeIf(this::traceValue);
        open.forEach(this::judgeAddition);
        offered.forEach(this::judgeRemainder);
    }

    /** The "USD" of "90 USD" may not go to a remark, while the currency says otherwise. */
    private boolean mayBePiece(Target target) {
        return !(target.isFreeText()
                && placement.namesChoiceNotMade(target.value().textValue()));
    }

    private boolean traceList(Sought list) {
        Target target = list.target();
        Findings closest = null;
        Source closestSource = null;
        for (Source source : candidates(list)) {
            Findings trial = placement.allows(source, target) && !Placement.cutsOffLabel(source, target)
                    ? comparison.lists(source, target)
                    : null;
            if (trial != null && trial.isFaithful()) {
                take(source, target);
                findings.add(trial);
                return true;
            } else if (trial != null
                    && closest == null
                    && (source.value().isArray() || target.value().size() > 1)) {
                closest = trial;
                closestSource = source;
            }
        }
        if (closest != null
                && closestSource != null
                && !(target.value().size() == 1 && !closestSource.value().isArray())) {
            closestSource.use();
            findings.add(closest);
            return true;
        } else if (target.value().size() == 1) {
            seek(target.item(0, target.path()), list.namesake());
            return true;
        }
        return false;
    }

    private boolean traceValue(Sought one) {
        Target target = one.target();
        for (Source source : candidates(one)) {
            Findings edits = new Findings();
            if (source.spellsWithKey(target.value()) && placement.allows(source, target)) {
                source.useKey();
                take(source, target);
                return true;
            } else if (holds(source.value(), target, edits)
                    && placement.allows(source, target)
                    && !Placement.cutsOffLabel(source, target)) {
                take(source, target);
                findings.add(edits);
                // Of two equal values, either may be the one that moved.
                if (target.declared()
                        && offered.stream()
                                        .filter(other -> holds(other.value(), target, new Findings()))
                                        .count()
                                == 1) {
                    findings.routes().add(new Routes.Route(source, "", target));
                }
                return true;
            }
        }
        return false;
    }

    /** A key may become a value where it is no field's name, and stands over the item, is plainly data or is a choice. */
    private boolean traceKey(Target target) {
        comparison.spend(offered.size());
        for (Source source : offered) {
            String key = source.key();
            Findings edits = new Findings();
            if (!source.isKeyUsed()
                    && !key.isEmpty()
                    && target.declared()
                    && holds(TextNode.valueOf(key), target, edits)
                    && !comparison.contract().shapes().allNames().contains(Names.fold(key))
                    && (source.headsItem()
                            || !Names.isPlain(key)
                            || (source.value().isObject() && target.choiceNamedBy(key) != null))) {
                source.useKey();
                findings.note(ChangeKind.KEY_TO_VALUE, target, TextNode.valueOf(key), target.value());
                findings.add(edits);
                return true;
            }
        }
        return false;
    }

    /** The likeliest first. Where the original has the field in another shape, the value must come from in there. */
    private List<Source> candidates(Sought one) {
        Source namesake = one.namesake();
        FieldPath path = one.target().path();
        // A free key is a fact, so its value can come only from the same key.
        List<Source> sources = one.target().declared() ? offered : offeredByKey.getOrDefault(path.last(), List.of());
        comparison.spend(sources.size());
        return sources.stream()
                .filter(source ->
                        source.isFree() && (namesake == null || source.path().startsWith(namesake.path())))
                .sorted(Comparator.comparing((Source source) -> !source.value().isArray())
                        .thenComparingInt(source -> -source.path().likeness(path)))
                .toList();
    }

    private boolean holds(JsonNode original, Target target, Findings edits) {
        return SameValue.holds(original, target, comparison.contract().repairPolicy(), edits);
    }

    private void take(Source source, Target target) {
        source.use();
        placement.record(source, target);
        findings.moved(source, target);
    }

    private void judgeAddition(Sought one) {
        Target target = one.target();
        boolean mayAdd = one.namesake() == null && target.declared();
        if (target.value().isNull() && target.declared()) {
            findings.note(ChangeKind.NULL_ADDED, target, null, target.value());
        } else if (mayAdd && target.byDefault() && offered.stream().noneMatch(Moves::isSpareNull)) {
            findings.note(ChangeKind.DEFAULT_ADDED, target, null, target.value());
        } else {
            comparison.spend(offered.size());
            offered.stream()
                    .filter(source -> source.isFree() && holds(source.value(), target, new Findings()))
                    .findFirst()
                    .ifPresentOrElse(
                            source -> {
                                source.use();
                                findings.misplaced(source, target);
                            },
                            () -> findings.invented(target));
        }
    }

    private void judgeRemainder(Source source) {
        if (source.isFree() && source.members().isEmpty()) {
            if (isSpareNull(source)
                    && source.value().isTextual()
                    && (Caveats.appearIn(source.key()) || source.isLastPhrase())) {
                // A line such as "Rejected orders:" reads as a key with no value, but speaks of the other lines.
                findings.lost(source.pointer(), TextNode.valueOf(source.key()));
            } else if (isSpareNull(source)) {
                findings.changes().add(new Change(ChangeKind.NULL_DROPPED, source.pointer(), source.value(), null));
            } else {
                findings.lost(source.pointer(), source.value());
            }
        }
        Source parent = source.parent();
        boolean judgedWithParent = parent != null && isWithinUsed(parent);
        if (!judgedWithParent && !source.isKeyUsed() && isFact(source)) {
            findings.lost(source.pointer(), TextNode.valueOf(source.key()));
        }
    }

    /** Whether the key says something of its own, beyond naming its value. */
    private boolean isFact(Source source) {
        String key = source.key();
        return !Names.isPlain(key)
                || (!key.isEmpty()
                        && !comparison.contract().shapes().allNames().contains(Names.fold(key))
                        && placement.namesChoiceNotMade(key));
    }

    private static boolean isWithinUsed(Source source) {
        Source parent = source.parent();
        return source.isUsed() || (parent != null && isWithinUsed(parent));
    }

    private static boolean isSpareNull(Source source) {
        return source.isFree()
                && (source.value().isNull()
                        || (source.value() instanceof LooseText text
                                && text.textValue().isEmpty()));
    }
}
