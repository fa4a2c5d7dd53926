package dev.sluice.engine.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.BusinessRule;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.contract.Deprecation;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Policy;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a policy against its schema and against the other versions. */
final class PolicyLint {
    private static final Pattern QUOTED = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'");

    /** A chain of fields, without the name of a method at its end. */
    private static final Pattern PAYLOAD_FIELD = Pattern.compile("(?<![\\w.])payload((?:\\.\\w++(?!\\s*\\())++)");

    private static final Pattern INDEX = Pattern.compile("\\d{1,6}");

    private final Contract contract;
    private final Policy policy;
    private final Variants variants;
    private final Consumer<Finding> report;
    private final String file;

    PolicyLint(Contract contract, Variants variants, Consumer<Finding> report) {
        this.contract = contract;
        this.policy = contract.policy();
        this.variants = variants;
        this.report = report;
        this.file = contract.root().location().replace(".schema.json#", ".yaml#");
    }

    void check(Contracts all) {
        rules();
        aliases();
        policy.prose().forEach(pointer -> resolve(pointer, "/prose"));
        ActionPolicy actions = policy.actions();
        if (actions != null) {
            actions(actions);
        }
        Deprecation deprecation = policy.deprecation();
        if (deprecation != null) {
            replacement(deprecation.replacement(), all);
        }
    }

    private void rules() {
        for (int index = 0; index < policy.rules().size(); index++) {
            BusinessRule rule = policy.rules().get(index);
            String place = "/rules/" + index;
            resolve(rule.pointer(), place + "/at");
            PAYLOAD_FIELD
                    .matcher(QUOTED.matcher(rule.require().source()).replaceAll("''"))
                    .results()
                    .forEach(field -> resolve(field.group(1).replace('.', '/'), place + "/require"));
        }
    }

    private void aliases() {
        policy.repair().keyAliases().forEach((alias, key) -> {
            if (!contract.shapes().allNames().contains(Names.fold(key))) {
                error(
                        JsonValues.pointer("/aliases/keys", alias),
                        "unmatched_alias",
                        "no object declares " + key,
                        "write the model's name first and the schema's second");
            }
        });
        policy.repair().valueAliases().forEach((pointer, aliases) -> {
            String place = JsonValues.pointer("/aliases/values", pointer);
            List<Variant> forms = resolve(pointer, place);
            aliases.forEach((alias, meant) -> {
                String at = JsonValues.pointer(place, alias);
                if (!forms.isEmpty() && !accepts(forms, meant)) {
                    error(at, "unmatched_alias", meant + " is not valid at " + pointer, "give a value that is");
                } else if (!forms.isEmpty()
                        && forms.stream().allMatch(form -> accepts(List.of(form), TextNode.valueOf(alias)))) {
                    report.accept(Finding.advice(
                            file + at,
                            Advice.UNUSED_ALIAS,
                            alias + " is valid as it stands, so it is never translated",
                            "list the valid values in an enum, or remove the alias"));
                }
            });
        });
    }

    private void actions(ActionPolicy actions) {
        List<Variant> found = resolve(actions.at(), "/actions/at");
        List<Variant> forms = Stream.concat(found.stream(), step(found, "*", false).stream())
                .filter(form -> form.type() == ValueType.STRING)
                .toList();
        if (!found.isEmpty() && forms.isEmpty()) {
            error(
                    "/actions/at",
                    "unmatched_pointer",
                    actions.at() + " is never a string",
                    "point at the action's name");
        }
        Stream.concat(actions.allow().stream(), actions.needsApproval().stream())
                .filter(action -> !forms.isEmpty() && !accepts(forms, TextNode.valueOf(action)))
                .forEach(action -> error(
                        "/actions",
                        "unmatched_action",
                        "the schema does not allow the action " + action,
                        "spell it as the schema does"));
    }

    private void replacement(@Nullable String version, Contracts all) {
        if (version == null) {
            report.accept(Finding.advice(
                    file + "/deprecated",
                    Advice.NO_REPLACEMENT,
                    "producers are not told where to move",
                    "add replacement"));
            return;
        }
        ContractId id = new ContractId(contract.id().name(), version);
        Contract replacement = all.find(id);
        String place = "/deprecated/replacement";
        if (replacement == null) {
            error(place, "missing_replacement", "there is no contract " + id, "add it, or name a version that exists");
        } else if (replacement.policy().deprecation() != null) {
            report.accept(Finding.advice(
                    file + place, Advice.DEPRECATED_REPLACEMENT, id + " is deprecated too", "name a current version"));
        }
    }

    /** The forms of the value at a pointer. If the schema has no such place, none, and an error. */
    private List<Variant> resolve(String pointer, String place) {
        List<Variant> forms = variants.of(List.of(contract.root()));
        for (String escaped : Arrays.stream(pointer.split("/", -1)).skip(1).toList()) {
            String name = escaped.replace("~1", "/").replace("~0", "~");
            List<Variant> next = step(forms, name, true);
            if (next.isEmpty()) {
                String meant = Spelling.nearest(
                        name,
                        forms.stream()
                                .flatMap(form -> form.mentioned().stream())
                                .toList());
                error(
                        place,
                        "unmatched_pointer",
                        pointer + " matches nothing in the schema",
                        meant != null ? "write " + meant : "name a declared field, with * for the items of a list");
                return next;
            }
            forms = next;
        }
        return forms;
    }

    private List<Variant> step(List<Variant> forms, String name, boolean intoObjects) {
        List<Variant> next = new ArrayList<>();
        for (Variant form : forms) {
            if (form.type() == ValueType.ARRAY && name.equals("*")) {
                IntStream.rangeClosed(0, form.positions()).forEach(index -> next.addAll(variants.of(form.item(index))));
            } else if (form.type() == ValueType.ARRAY && INDEX.matcher(name).matches() && form.has("type")) {
                next.addAll(variants.of(form.item(Integer.parseInt(name))));
            } else if (form.type() == ValueType.OBJECT
                    && intoObjects
                    && (form.mentioned().isEmpty()
                            || form.mentioned().contains(name)
                            || !form.field(name).isEmpty())) {
                next.addAll(variants.of(form.field(name)));
            }
        }
        return next.stream().distinct().toList();
    }

    private static boolean accepts(List<Variant> forms, JsonNode value) {
        return forms.stream()
                .anyMatch(form -> form.type() == ValueType.of(value)
                        && form.parts().stream().allMatch(part -> part.accepts(value)));
    }

    private void error(String place, String code, String message, String remedy) {
        report.accept(Finding.error(file + place, code, message, remedy));
    }
}
