package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.schema.Subschema;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code anyOf} and {@code oneOf}. When no branch passes, reports the one that the value evidently meant. */
final class Union extends Rule {
    private final List<Branch> branches;
    private final Schema[] schemas;
    private final boolean exclusive;

    Union(String keyword, Subschema place, Compiler compiler) {
        super(keyword);
        branches = place.branches(keyword).stream()
                .map(branch -> new Branch(branch, compiler.compile(branch)))
                .toList();
        schemas = branches.stream().map(Branch::schema).toArray(Schema[]::new);
        exclusive = keyword.equals("oneOf");
    }

    @Override
    void apply(Run run, JsonNode value, NodePath at) {
        // Every branch that passes counts towards what has been evaluated, so none may then be skipped.
        int enough = exclusive ? 2 : run.validator.tracksEvaluation ? schemas.length : 1;
        int passed = 0;
        for (int i = 0; i < schemas.length && passed < enough; i++) {
            run.evaluationPathAddLast(i);
            passed += !branches.get(i).isContradictedBy(value) && run.passes(schemas[i], value, at) ? 1 : 0;
            run.evaluationPathRemoveLast();
        }
        if (passed == 0 && !run.quiet) {
            explain(run, value, at);
        } else if (passed == 0 || (exclusive && passed > 1)) {
            run.fail(keyword, JsonNodeFactory.instance.numberNode(passed), value, at);
        }
    }

    private void explain(Run run, JsonNode value, NodePath at) {
        List<Branch> meant =
                branches.stream().filter(b -> b.admitsTypeOf(value)).toList();
        List<Branch> plausible = meant.isEmpty() ? branches : meant;
        if (plausible.size() > 1
                && plausible.stream().allMatch(b -> !b.constants().isEmpty())) {
            if (plausible.stream().noneMatch(b -> Branch.contains(b.constants(), value))) {
                run.fail("enum", merge(plausible.stream().map(Branch::constants)), value, at);
                return;
            }
        } else if (meant.isEmpty()) {
            run.fail("type", merge(branches.stream().map(Branch::types)), value, at);
            return;
        }
        String tag = meant.size() > 1 && value.isObject() ? discriminator(meant) : null;
        if (tag != null && value.has(tag)) {
            List<Branch> tagged = meant.stream()
                    .filter(b -> Branch.contains(b.constantsOf(tag), value.get(tag)))
                    .toList();
            if (tagged.isEmpty()) {
                run.fail("enum", merge(meant.stream().map(b -> b.constantsOf(tag))), value.get(tag), at.append(tag));
                return;
            }
            meant = tagged;
        } else if (tag != null && meant.stream().allMatch(b -> b.required().contains(tag))) {
            run.fail("required", JsonNodeFactory.instance.arrayNode().add(tag), value, at);
            return;
        }
        Branch closest = closest(meant, value);
        int before = run.getErrors().size();
        if (closest != null) {
            run.evaluationPathAddLast(branches.indexOf(closest));
            closest.schema().validate(run, value, value, at);
            run.evaluationPathRemoveLast();
        }
        if (run.getErrors().size() == before) {
            run.fail(keyword, JsonNodeFactory.instance.numberNode(0), value, at);
        }
    }

    /** A field that every branch fixes, and not all to the same values. */
    private static @Nullable String discriminator(List<Branch> branches) {
        return branches.get(0).fields().stream()
                .filter(name ->
                        branches.stream().noneMatch(b -> b.constantsOf(name).isEmpty()))
                .filter(name -> branches.stream()
                                .map(b -> b.constantsOf(name))
                                .distinct()
                                .count()
                        > 1)
                .findFirst()
                .orElse(null);
    }

    /** The one branch that declares more of the value's fields than any other. */
    private static @Nullable Branch closest(List<Branch> branches, JsonNode value) {
        Branch closest = null;
        long most = -1;
        for (Branch branch : branches) {
            long shared = branch.fields().stream().filter(value::has).count();
            if (shared >= most) {
                closest = shared > most ? branch : null;
                most = shared;
            }
        }
        return closest;
    }

    private static ArrayNode merge(Stream<? extends Collection<JsonNode>> lists) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(lists.flatMap(Collection::stream).distinct().toList());
    }
}
