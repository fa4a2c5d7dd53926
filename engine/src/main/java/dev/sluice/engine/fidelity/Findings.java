package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a comparison has found: the differences that are allowed, and those that are not. */
record Findings(List<Problem> errors, List<Change> changes, List<Routes.Route> routes) {
    Findings() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    boolean isFaithful() {
        return errors.isEmpty();
    }

    /** Routes stay behind, since they bear only on the item in which they were taken. */
    void add(Findings other) {
        errors.addAll(other.errors);
        changes.addAll(other.changes);
    }

    void note(ChangeKind kind, Target target, @Nullable JsonNode before, @Nullable JsonNode after) {
        changes.add(new Change(kind, target.pointer(), before, after));
    }

    void moved(Source source, Target target) {
        if (!source.pointer().equals(target.pointer())) {
            note(
                    ChangeKind.VALUE_MOVED,
                    target,
                    TextNode.valueOf(source.pointer()),
                    TextNode.valueOf(target.pointer()));
        }
    }

    void changed(Source source, Target target) {
        fail(
                "value_changed",
                target.pointer(),
                "is " + show(source.value()) + " in the original, but " + show(target.value()) + " in the reply");
    }

    void invented(Target target) {
        fail(
                "value_invented",
                target.pointer(),
                "is " + show(target.value()) + " in the reply, which the original does not say");
    }

    void misplaced(Source source, Target target) {
        fail(
                "value_misplaced",
                target.pointer(),
                "is " + show(target.value()) + " in the reply, which the original says of " + name(source.pointer()));
    }

    void lost(String pointer, JsonNode value) {
        fail("value_lost", pointer, "has " + show(value) + " in the original, which the reply leaves out");
    }

    private void fail(String code, String pointer, String message) {
        errors.add(new Problem(code, pointer, name(pointer) + " " + message));
    }

    private static String name(String pointer) {
        return pointer.length() <= 1 ? "the document" : JsonValues.excerpt(pointer.substring(1));
    }

    /** A container is shown by its first values alone, or failed trials would each write out a whole document. */
    private static String show(JsonNode value) {
        if (!value.isContainerNode() || value.isEmpty()) {
            return JsonValues.write(
                    value.isTextual() ? TextNode.valueOf(JsonValues.excerpt(value.textValue())) : value);
        }
        String first = value.isArray()
                ? show(value.get(0))
                : show(TextNode.valueOf(value.fieldNames().next())) + ":"
                        + show(value.iterator().next());
        return (value.isArray() ? "[%s%s]" : "{%s%s}").formatted(first, value.size() > 1 ? ",…" : "");
    }
}
