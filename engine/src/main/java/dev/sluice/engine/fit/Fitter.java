package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Allowance;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fits a value to a schema by lossless steps. Under a union it tries each branch, and takes only a sole survivor. */
public final class Fitter {
    /** In order: the outer form first, then names, and last what is judged by the fields that are there. */
    private static final List<Repair> REPAIRS = List.of(
            new ValueAlias(),
            new JsonInString(),
            new Unwrapping(),
            new LoneItem(),
            new ScalarType(),
            new EnumCase(),
            new KeySpelling(),
            new ExtraField(),
            new OptionalNull(),
            new DeclaredDefault());

    /** Unions within unions multiply the readings, so work is capped in proportion to the text. */
    private static final int STEPS_PER_CHARACTER = 16;

    private static final int FREE_STEPS = 1_000;

    private static final Problem TOO_MANY_READINGS =
            new Problem("too_many_readings", "", "the document can be fitted in too many ways to try");
    private static final Problem TOO_MANY_REPAIRS = new Problem(
            "too_many_repairs",
            "",
            "fitting the document to the schema passes the limit of " + Allowance.MAX_REPAIRS + " repairs, or of "
                    + Allowance.MAX_PARTS + " parts");

    private final RepairPolicy policy;
    private final Allowance allowance;
    private final Set<JsonNode> unsureObjects = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private List<Change> changes = new ArrayList<>();
    private Fitted.@Nullable Doubt doubt;
    private long stepsLeft;

    private Fitter(RepairPolicy policy, Reading reading) {
        this.policy = policy;
        this.allowance = reading.allowance();
        this.stepsLeft = FREE_STEPS + (long) STEPS_PER_CHARACTER * (reading.end() - reading.start());
        distrust(reading);
    }

    public static Fitted fit(Reading reading, Shape shape, RepairPolicy policy) {
        Fitter fitter = new Fitter(policy, reading);
        JsonNode value = fitter.fit(reading.value(), shape, Place.ROOT);
        if (fitter.givesUp()) {
            Problem problem = fitter.allowance.isSpent() ? TOO_MANY_REPAIRS : TOO_MANY_READINGS;
            return new Fitted(reading.value(), List.of(), new Fitted.Doubt(Reason.TOO_COMPLEX, problem));
        }
        Fitted.Doubt doubt = fitter.doubt;
        return new Fitted(
                value,
                fitter.changes,
                doubt != null ? doubt : Misplacement.byDroppedFields(value, fitter.changes, shape));
    }

    private JsonNode fit(JsonNode original, Shape shape, Place place) {
        stepsLeft--;
        if (givesUp()) {
            return original;
        }
        if (place.depth() >= Reader.MAX_DEPTH && original.isContainerNode()) {
            doubt(Reason.TOO_DEEP, "too_deep", place, "passes the limit of " + Reader.MAX_DEPTH + " levels");
            return original;
        }
        if (!shape.branches().isEmpty()) {
            return fitUnion(original, shape, place);
        }
        JsonNode value = original;
        for (Repair repair : REPAIRS) {
            JsonNode repaired = repair.apply(value, shape, place, this);
            value = repaired == null ? value : repaired;
        }
        if (!value.isContainerNode() || !shape.allows(value.getNodeType())) {
            return value;
        }
        return value.isObject() ? fitMembers(value, shape, place) : fitItems(value, shape, place);
    }

    /** What needs no change is shared and not copied, here and in lists. */
    private JsonNode fitMembers(JsonNode object, Shape shape, Place place) {
        ObjectNode fitted = null;
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            String key = member.getKey();
            JsonNode value = fit(member.getValue(), shape.property(key), place.member(key));
            if (isNew(value, member.getValue())) {
                fitted = fitted != null
                        ? fitted
                        : JsonNodeFactory.instance.objectNode().setAll((ObjectNode) object);
                fitted.set(key, value);
            }
        }
        return fitted != null ? fitted : object;
    }

    private JsonNode fitItems(JsonNode list, Shape shape, Place place) {
        ArrayNode fitted = null;
        for (int index = 0; index < list.size(); index++) {
            JsonNode item = fit(list.get(index), shape.item(index), place.item(index));
            if (isNew(item, list.get(index))) {
                fitted = fitted != null
                        ? fitted
                        : JsonNodeFactory.instance.arrayNode().addAll((ArrayNode) list);
                fitted.set(index, item);
            }
        }
        return fitted != null ? fitted : list;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing values would walk the tree once for each level.
    private static boolean isNew(JsonNode fitted, JsonNode original) {
        return fitted != original;
    }

    private JsonNode fitUnion(JsonNode value, Shape union, Place place) {
        stepsLeft -= weight(value);
        if (union.accepts(value)) {
            return value;
        }
        List<Change> outer = changes;
        Fitted.Doubt outerDoubt = doubt;
        Fitted survivor = null;
        boolean tie = false;
        for (Shape branch : union.branches()) {
            if (givesUp() || namesAnotherBranch(value, branch, place)) {
                continue;
            }
            changes = new ArrayList<>();
            doubt = null;
            JsonNode fitted = fit(value, branch, place);
            if (!changes.isEmpty() && branch.accepts(fitted)) {
                tie |= survivor != null && !JsonValues.same(survivor.value(), fitted);
                survivor = survivor == null ? new Fitted(fitted, changes, doubt) : survivor;
            }
        }
        changes = outer;
        doubt = outerDoubt;
        if (tie) {
            doubt(Reason.AMBIGUOUS, "ambiguous_fit", place, "fits more than one branch of a union, in different ways");
        }
        if (survivor == null || tie) {
            return value;
        }
        changes.addAll(survivor.changes());
        doubt = doubt == null ? survivor.doubt() : doubt;
        return survivor.value();
    }

    /** Saves fitting a whole object to a branch whose discriminator it contradicts. */
    private boolean namesAnotherBranch(JsonNode value, Shape branch, Place place) {
        for (String name : branch.declared()) {
            JsonNode tag = value.get(name);
            if (tag != null
                    && tag.isTextual()
                    && branch.property(name).members().size() == 1) {
                changes = new ArrayList<>();
                if (!branch.property(name).accepts(fit(tag, branch.property(name), place.member(name)))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int weight(JsonNode value) {
        int weight = 1;
        for (JsonNode child : value) {
            weight += weight(child);
        }
        return weight;
    }

    private boolean givesUp() {
        return stepsLeft < 0 || allowance.isSpent();
    }

    Allowance allowance() {
        return allowance;
    }

    RepairPolicy policy() {
        return policy;
    }

    /** Notes a change. Long pointers cost steps, so that the list cannot outgrow the text many times over. */
    void note(ChangeKind kind, Place place, @Nullable JsonNode before, @Nullable JsonNode after) {
        note(new Change(kind, place.pointer(), before, after));
    }

    void note(Change change) {
        stepsLeft -= change.pointer().length();
        if (allowance.takeRepair(change.pointer()) && stepsLeft >= 0) {
            changes.add(change);
        }
    }

    void doubt(Reason reason, String code, Place place, String message) {
        if (doubt == null) {
            String pointer = place.pointer();
            String subject = pointer.isEmpty() ? "the document" : JsonValues.excerpt(pointer);
            doubt = new Fitted.Doubt(reason, new Problem(code, pointer, subject + " " + message));
        }
    }

    /** Whether repairs decided where this object's values end, so that a field of it may be a part of another. */
    boolean isUnsure(JsonNode object) {
        return unsureObjects.contains(object);
    }

    void distrust(Reading reading) {
        unsureObjects.addAll(reading.unsureObjects());
    }

    /** An empty object to take the place of this one, and trusted no more than it. */
    ObjectNode successorOf(JsonNode object) {
        ObjectNode successor = JsonNodeFactory.instance.objectNode();
        if (isUnsure(object)) {
            unsureObjects.add(successor);
        }
        return successor;
    }

    ObjectNode copyOf(JsonNode object) {
        return successorOf(object).setAll((ObjectNode) object);
    }
}
