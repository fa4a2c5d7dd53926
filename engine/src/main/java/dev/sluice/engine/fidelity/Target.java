package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.json.JsonValues;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of the reply, or a declared field that it leaves out.
 *
 * @param pattern the pointer with {@code *} for each position in a list
 * @param declared the schema names it, so its key is no fact of the answer
 * @param byDefault it is, or is part of, the default that the schema declares
 */
record Target(
        JsonNode value,
        String pointer,
        String pattern,
        FieldPath path,
        Shape shape,
        boolean declared,
        boolean byDefault) {

    static Target root(JsonNode value, Shape shape) {
        return new Target(value, "", "", FieldPath.ROOT, branchOf(value, shape), true, false);
    }

    Target member(String name) {
        JsonNode member = value.path(name);
        Shape field = branchOf(member, shape.property(name));
        JsonNode preset = field.defaultValue();
        return new Target(
                member,
                JsonValues.pointer(pointer, name),
                JsonValues.pointer(pattern, name),
                path.then(name),
                field,
                shape.declared().contains(name),
                byDefault || (preset != null && JsonValues.same(preset, member)));
    }

    List<Target> members() {
        return value.propertyStream().map(member -> member(member.getKey())).toList();
    }

    Target item(int index, FieldPath itemPath) {
        JsonNode item = value.get(index);
        return new Target(
                item,
                pointer + "/" + index,
                pattern + "/*",
                itemPath,
                branchOf(item, shape.item(index)),
                true,
                byDefault);
    }

    boolean isFreeText() {
        return value.isTextual() && shape.members().isEmpty();
    }

    boolean isUnfilled() {
        return byDefault || value.isNull() || value.isMissingNode();
    }

    /** The member of its enum that the text spells, alone or with the field's name as in "High priority". */
    @Nullable
    JsonNode choiceNamedBy(String text) {
        for (JsonNode choice : shape.members()) {
            if (choice.isTextual()
                    && Stream.of(choice.textValue(), choice.textValue() + path.last(), path.last() + choice.textValue())
                            .map(Names::fold)
                            .anyMatch(Names.fold(text)::equals)) {
                return choice;
            }
        }
        return null;
    }

    private static Shape branchOf(JsonNode value, Shape shape) {
        return value.isMissingNode()
                ? shape
                : shape.branches().stream()
                        .map(branch -> branchOf(value, branch))
                        .filter(branch -> branch.accepts(value))
                        .findFirst()
                        .orElse(shape);
    }
}
