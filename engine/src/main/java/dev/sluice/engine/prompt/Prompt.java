package dev.sluice.engine.prompt;

import static dev.sluice.engine.contract.PromptTemplate.LANGUAGE;

import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Policy;
import dev.sluice.engine.contract.PromptTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instructions that ask a model for an answer to a contract.
 *
 * @param version the {@code prompt_version} of the events that carry the answers
 */
public record Prompt(String text, String version) {
    /** Goes up whenever the wording below changes, so that metrics tell the two apart. */
    private static final String BUILT_IN_VERSION = "builtin-1";

    private static final String GROUND_RULES = """
            - Reply with the JSON only: no code fence, no comments and no other text.
            - Use null for what is unknown, where a field allows it, and an empty list where there are no items.
            - Invent nothing: give only what the input supports.
            - Add no field that is not listed.""";

    /** Throws an {@link IllegalArgumentException} that names every variable which is missing or unknown. */
    public static Prompt of(Contract contract, Map<String, String> given) {
        PromptTemplate template = contract.policy().prompt();
        Map<String, String> values = values(template, given);
        values.put("fields", "Answer with " + Outline.of(contract));
        values.put("rules", rules(contract.policy()));
        values.put(
                "ground_rules",
                "Always:\n" + GROUND_RULES + language(contract.policy(), values.getOrDefault(LANGUAGE, "")));
        // A part that the template does not place follows it, so that no wording can drift from the contract.
        String text = Stream.concat(
                        Stream.of(
                                template == null
                                        ? ""
                                        : template.render(values).strip().replaceAll("\n{3,}", "\n\n")),
                        PromptTemplate.PARTS.stream()
                                .filter(part ->
                                        template == null || !template.used().contains(part))
                                .map(values::get))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
        return new Prompt(text, template == null ? BUILT_IN_VERSION : template.version());
    }

    private static Map<String, String> values(@Nullable PromptTemplate template, Map<String, String> given) {
        Set<String> declared = template == null ? Set.of() : template.variables();
        Set<String> known = new TreeSet<>(declared);
        known.add(LANGUAGE);
        Map<String, String> values = new HashMap<>(template == null ? Map.of() : template.defaults());
        values.putAll(given);
        List<String> faults = new ArrayList<>();
        given.keySet().stream()
                .filter(name -> !known.contains(name))
                .forEach(name ->
                        faults.add("there is no variable " + name + "; the prompt has " + String.join(", ", known)));
        declared.stream()
                .filter(name -> !values.containsKey(name))
                .forEach(name -> faults.add("the variable " + name + " has no default, and needs a value"));
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", faults));
        }
        values.putIfAbsent(LANGUAGE, "");
        return values;
    }

    private static String rules(Policy policy) {
        List<String> rules = new ArrayList<>();
        policy.rules().forEach(rule -> rules.add(rule.message()));
        ActionPolicy actions = policy.actions();
        if (actions != null) {
            rules.add(field(actions.at()) + " must be one of: "
                    + Stream.concat(actions.allow().stream(), actions.needsApproval().stream())
                            .collect(Collectors.joining(", ")));
        }
        return rules.isEmpty() ? "" : "Rules:\n- " + String.join("\n- ", rules);
    }

    private static String language(Policy policy, String language) {
        if (language.isBlank() || policy.prose().isEmpty()) {
            return "";
        }
        return "\n- Write " + policy.prose().stream().map(Prompt::field).collect(Collectors.joining(", ")) + " in "
                + language + ". Translate nothing else: keys, enum values and identifiers stay exactly as they are.";
    }

    private static String field(String pointer) {
        return pointer.isEmpty()
                ? "the answer"
                : pointer.replace("/*", "[]")
                        .replaceFirst("^/", "")
                        .replace('/', '.')
                        .replace("~1", "/")
                        .replace("~0", "~");
    }
}
