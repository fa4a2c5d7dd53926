package dev.sluice.engine.fidelity;

import dev.sluice.engine.contract.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Whether a value may move to a field, by their names. That {@code total} means {@code amount} is the model's
 * judgement, which cannot be proved; a move that the names speak against can be refused.
 */
final class Placement {
    private final Comparison comparison;
    private final List<Target> fields = new ArrayList<>();
    private final Map<List<String>, List<Source>> sourcesByObject = new HashMap<>();

    Placement(Comparison comparison) {
        this.comparison = comparison;
    }

    void addField(Target field) {
        if (field.declared()) {
            fields.add(field);
        }
    }

    boolean allows(Source source, Target target) {
        FieldPath from = source.path();
        FieldPath to = target.path();
        if (source.isDeclared() && !source.value().isObject()) {
            return to.startsWith(from);
        } else if (!target.declared()) {
            return from.last().equals(to.last());
        }
        return !from.contradicts(to)
                && !leavesDeclaredObject(source, to)
                && !mixesObjects(source, to)
                && !suitsAnotherField(from, target)
                && !(target.value().isNumber() && source.isInOtherUnitThan(to))
                && !isChoiceOfUnfilledField(from, target);
    }

    void record(Source source, Target target) {
        sourcesByObject
                .computeIfAbsent(objectOf(target.path()), unused -> new ArrayList<>())
                .add(source);
        for (Source above = source; above != null; above = above.parent()) {
            if (target.path().keys().contains(above.key())
                    || Names.fold(String.join(".", target.path().keys())).equals(Names.fold(above.key()))) {
                above.useKey();
            }
        }
    }

    private boolean suitsAnotherField(FieldPath from, Target target) {
        comparison.spend(fields.size());
        int likeness = from.likeness(target.path());
        return fields.stream()
                .anyMatch(field -> from.likeness(field.path()) > likeness
                        && (from.endsLike(field.path()) || field.shape().accepts(target.value())));
    }

    /** "high" may not go to a remark while the priority, of which it is a choice, is left to its default. */
    private boolean isChoiceOfUnfilledField(FieldPath from, Target target) {
        return target.isFreeText()
                && from.likeness(target.path()) == 0
                && fields.stream()
                        .anyMatch(field -> field.isUnfilled()
                                && field.choiceNamedBy(target.value().textValue()) != null);
    }

    /** Whether the key is a choice of some field, as an action's name is, and the reply has not made that choice. */
    boolean namesChoiceNotMade(String key) {
        comparison.spend(fields.size());
        List<Target> choosers = fields.stream()
                .filter(field -> field.choiceNamedBy(key) != null)
                .toList();
        return !choosers.isEmpty()
                && choosers.stream().noneMatch(field -> field.value().equals(field.choiceNamedBy(key)));
    }

    /** Under a field's own heading, a labelled line is one text, unless its label names a part of that field. */
    static boolean cutsOffLabel(Source source, Target target) {
        for (Source above = source.parent(); above != null && !source.isDeclared(); above = above.parent()) {
            if (above.isDeclared()) {
                return (target.isFreeText() || target.value().path(0).isTextual())
                        && target.path().keys().size() <= above.path().keys().size()
                        && target.path().isWordedBy(source.key(), source.value());
            }
        }
        return false;
    }

    /** What stands in {@code billing} may rise out of it, but not go into {@code shipping}. */
    private static boolean leavesDeclaredObject(Source source, FieldPath to) {
        for (Source above = source.parent(); above != null; above = above.parent()) {
            FieldPath object = above.path();
            if (above.isDeclared()
                    && !to.startsWith(object)
                    && to.keys().size() > object.keys().size()) {
                return true;
            }
        }
        return false;
    }

    /** One object may not take its name from {@code from} and its account from {@code to}, when each has both. */
    private boolean mixesObjects(Source source, FieldPath to) {
        Source parent = source.parent();
        return to.keys().size() > 1
                && sourcesByObject.getOrDefault(objectOf(to), List.of()).stream()
                        .anyMatch(earlier -> {
                            Source other = earlier.parent();
                            return other != null
                                    && !other.equals(parent)
                                    && other.value().has(source.key());
                        });
    }

    private static List<String> objectOf(FieldPath path) {
        return path.keys().subList(0, Math.max(0, path.keys().size() - 1));
    }
}
