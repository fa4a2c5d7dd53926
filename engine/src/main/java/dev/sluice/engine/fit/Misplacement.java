package dev.sluice.engine.fit;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a field or an item that stands in one container and may belong to another around it. */
public final class Misplacement {
    /** A container, with every shape that it may have under the unions on the way to it. */
    private record Level(JsonNode value, Set<Shape> shapes, Place place) {
        static Level root(JsonNode value, Shape shape) {
            return new Level(value, withoutUnions(shape, new HashSet<>()), Place.ROOT);
        }

        Level member(String key) {
            Set<Shape> below = new HashSet<>();
            shapes.stream().filter(this::fits).forEach(shape -> withoutUnions(shape.property(key), below));
            return new Level(value.path(key), below, place.member(key));
        }

        Level item(int index) {
            Set<Shape> below = new HashSet<>();
            shapes.stream().filter(this::fits).forEach(shape -> withoutUnions(shape.item(index), below));
            return new Level(value.path(index), below, place.item(index));
        }

        Level last() {
            return value.isObject() ? member(keys().get(value.size() - 1)) : item(value.size() - 1);
        }

        List<String> keys() {
            List<String> keys = new ArrayList<>();
            value.fieldNames().forEachRemaining(keys::add);
            return keys;
        }

        boolean declares(String key) {
            return any(shape -> shape.mentioned().contains(Names.fold(key)));
        }

        boolean lacks(String key) {
            return value.isObject() && !value.has(key) && declares(key);
        }

        boolean any(Predicate<Shape> test) {
            return shapes.stream().filter(this::fits).anyMatch(test);
        }

        private boolean fits(Shape shape) {
            return shape.allows(value.getNodeType());
        }
    }

    private Misplacement() {}

    /**
     * Brackets are closed at the end of the text, but the one that the model forgot may have belonged further in. Then
     * the last containers have swallowed what followed them, and an open schema would not notice.
     */
    public static Fitted.@Nullable Doubt byClosedBrackets(Reading reading, Shape root) {
        int supplied = 0;
        for (Change edit : reading.edits()) {
            supplied += edit.kind() == ChangeKind.BRACKET_CLOSED ? 1 : 0;
        }
        if (supplied == 0) {
            return null;
        }
        List<Level> around = new ArrayList<>();
        for (Level level = Level.root(reading.value(), root); !level.value().isEmpty(); level = level.last()) {
            for (String key : level.keys()) {
                if (!level.declares(key) && around.stream().anyMatch(outer -> outer.lacks(key))) {
                    return forgottenBracket(level.place().member(key));
                }
            }
            // A bracket that the model did write may have been meant for a container as far out as are missing.
            int depth = around.size();
            if (depth >= supplied && level.value().size() > 1) {
                for (Level outer : around.subList(depth - supplied, depth)) {
                    if (couldTakeLast(outer, level)) {
                        return forgottenBracket(level.last().place());
                    }
                }
            }
            around.add(level);
        }
        return null;
    }

    /** An extra field is no noise when an object around it declares that field and is without it. */
    static Fitted.@Nullable Doubt byDroppedFields(JsonNode fitted, List<Change> changes, Shape root) {
        Set<String> defaulted = new HashSet<>();
        changes.stream()
                .filter(change -> change.kind() == ChangeKind.DEFAULT_ADDED)
                .forEach(change -> defaulted.add(change.pointer()));
        for (Change change : changes) {
            if (change.kind() != ChangeKind.EXTRA_FIELD_DROPPED) {
                continue;
            }
            JsonPointer path = JsonPointer.compile(change.pointer());
            String key = path.last().getMatchingProperty();
            Level level = Level.root(fitted, root);
            for (; !path.tail().matches(); path = path.tail()) {
                if (level.lacks(key)
                        || defaulted.contains(level.place().member(key).pointer())) {
                    return doubt(change.pointer(), "is not allowed here, and may be meant for an object around it");
                }
                level = level.value().isArray()
                        ? level.item(path.getMatchingIndex())
                        : level.member(path.getMatchingProperty());
            }
        }
        return null;
    }

    private static boolean couldTakeLast(Level outer, Level inner) {
        if (outer.value().getNodeType() != inner.value().getNodeType()) {
            return false;
        }
        Level last = inner.last();
        String key = last.place().key();
        if (key == null) {
            // A scalar would be out of place among the outer list's containers.
            return last.value().isContainerNode()
                    && outer.any(shape -> nestsLike(shape.item(outer.value().size()), last.value()));
        }
        if (outer.value().has(key) || !inner.any(shape -> !shape.required().contains(key))) {
            return false;
        }
        return outer.declares(key)
                || (!inner.declares(key)
                        && outer.any(
                                shape -> shape.mentioned().isEmpty() && nestsLike(shape.property(key), last.value())));
    }

    /** Looks at types alone, down the first items, since it is asked for every pair of levels. */
    private static boolean nestsLike(Shape shape, JsonNode value) {
        return shape.allows(value.getNodeType()) && (!value.has(0) || nestsLike(shape.item(0), value.get(0)));
    }

    private static Set<Shape> withoutUnions(Shape shape, Set<Shape> found) {
        if (shape.branches().isEmpty()) {
            found.add(shape);
        }
        shape.branches().forEach(branch -> withoutUnions(branch, found));
        return found;
    }

    private static Fitted.Doubt forgottenBracket(Place place) {
        return doubt(place.pointer(), "may belong further out, since a missing bracket could also close before it");
    }

    private static Fitted.Doubt doubt(String pointer, String message) {
        return new Fitted.Doubt(
                Reason.AMBIGUOUS,
                new Problem("ambiguous_nesting", pointer, JsonValues.excerpt(pointer) + " " + message));
    }
}
