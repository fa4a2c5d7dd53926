package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.cel.Condition;
import dev.sluice.engine.contract.RepairPolicy.ByModel;
import dev.sluice.engine.contract.RepairPolicy.Guard;
import dev.sluice.engine.convert.Converter;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.verdict.ChangeKind;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles one policy file. It reads on past a fault, so that all are told at once. */
final class PolicyReader {
    static final String SUFFIX = ".yaml";

    private final SchemaSources sources;
    private final ContractId id;
    private final String path;
    private final PolicyFile file;
    private Set<String> malformed = Set.of();

    PolicyReader(SchemaSources sources, ContractId id, String path, List<String> faults) {
        this.sources = sources;
        this.id = id;
        this.path = path;
        this.file = new PolicyFile(path, faults);
    }

    /** The result is of no use if a fault was added. */
    Policy read() {
        JsonNode json;
        try {
            json = file.read(sources.text(path));
        } catch (IOException e) {
            file.fault("", "cannot be read: " + e.getMessage());
            return Policy.DEFAULT;
        }
        if (json == null) {
            return Policy.DEFAULT;
        }
        malformed = PolicySchema.check(json, file);
        ActionPolicy actions = json.has("actions") ? actions(json.path("actions")) : null;
        return new Policy(
                rules(json.path("rules")),
                actions,
                repair(json, actions),
                json.path("audit_sample").doubleValue(),
                List.copyOf(texts(json.path("prose"))),
                converters(json.path("convert")),
                deprecation(json.path("deprecated")),
                prompt(json.path("prompt")));
    }

    private List<BusinessRule> rules(JsonNode list) {
        List<BusinessRule> rules = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (int i = 0; i < list.size(); i++) {
            JsonNode rule = list.path(i);
            String name = rule.path("id").asText();
            String place = "/rules/" + i;
            if (rule.has("id") && !ids.add(name)) {
                file.fault(place + "/id", "another rule has the id " + name);
            }
            if (rule.has("require") && !malformed.contains(place + "/require")) {
                try {
                    rules.add(new BusinessRule(
                            name,
                            Condition.compile(rule.path("require").asText()),
                            rule.path("message").asText().strip(),
                            rule.path("at").asText(),
                            rule.path("otherwise").asText().equals("review")));
                } catch (IllegalArgumentException e) {
                    file.fault(place + "/require", "rule " + name + ": " + e.getMessage());
                }
            }
        }
        return List.copyOf(rules);
    }

    private ActionPolicy actions(JsonNode json) {
        Set<String> allow = texts(json.path("allow"));
        Set<String> needsApproval = texts(json.path("needs_approval"));
        allow.stream()
                .filter(needsApproval::contains)
                .forEach(
                        name -> file.fault("/actions/needs_approval", name + " is also in allow; keep it in one list"));
        return new ActionPolicy(json.path("at").asText(), allow, needsApproval);
    }

    private RepairPolicy repair(JsonNode json, @Nullable ActionPolicy actions) {
        JsonNode repair = json.path("repair");
        Set<ChangeKind> forbidden = EnumSet.range(ChangeKind.FENCE_REMOVED, ChangeKind.EXTRA_FIELD_DROPPED);
        boolean cleans = !json.path("wrapping").asText().equals("review");
        boolean repairs = repair.path("by_rule").asBoolean(true);
        forbidden.removeIf(
                kind -> repair.path("kinds").path(kind.code()).asBoolean(kind.isCleaning() ? cleans : repairs));
        Set<Guard> guardsOff = EnumSet.allOf(Guard.class);
        guardsOff.removeIf(guard -> json.path("guards").path(guard.code()).asBoolean(true));
        Map<String, String> keys = new LinkedHashMap<>();
        json.at("/aliases/keys").forEachEntry((alias, key) -> keys.put(alias, key.asText()));
        ByModel byModel = Arrays.stream(ByModel.values())
                .filter(kind -> kind.code().equals(repair.path("by_model").asText()))
                .findAny()
                .orElse(ByModel.FORMAT);
        return new RepairPolicy(forbidden, guardsOff, keys, valueAliases(json.at("/aliases/values"), actions), byModel);
    }

    private Map<String, Map<String, JsonNode>> valueAliases(JsonNode json, @Nullable ActionPolicy actions) {
        Map<String, Map<String, JsonNode>> byPointer = new LinkedHashMap<>();
        json.forEachEntry((pointer, aliases) -> {
            Map<String, JsonNode> meanings = new LinkedHashMap<>();
            aliases.forEachEntry(meanings::put);
            byPointer.put(pointer, meanings);
            if (actions != null && (pointer.equals(actions.at()) || pointer.equals(actions.at() + "/*"))) {
                meanings.forEach((alias, meant) -> {
                    if (actions.needsApproval().contains(alias)
                            && !actions.needsApproval().contains(meant.asText())) {
                        file.fault(
                                JsonValues.pointer(JsonValues.pointer("/aliases/values", pointer), alias),
                                alias + " needs approval, so it cannot be an alias of an action that does not");
                    }
                });
            }
        });
        return byPointer;
    }

    private Map<ContractId, Converter> converters(JsonNode json) {
        Map<ContractId, Converter> converters = new LinkedHashMap<>();
        json.forEachEntry((version, name) -> {
            String place = JsonValues.pointer("/convert", version);
            ContractId target = new ContractId(id.name(), version);
            if (target.equals(id) || converters.containsKey(target)) {
                file.fault(place, "records would reach " + target + " twice");
            } else if (sources.paths().stream().map(ContractLayout::idOf).noneMatch(target::equals)) {
                file.fault(place, "there is no contract " + target + " to convert to");
            }
            if (!malformed.contains(place)) {
                try {
                    converters.put(target, Converter.compile(sources, folder(), name.asText()));
                } catch (IllegalArgumentException e) {
                    file.fault(place, String.valueOf(e.getMessage()));
                }
            }
        });
        return Collections.unmodifiableMap(converters);
    }

    private @Nullable Deprecation deprecation(JsonNode json) {
        if (!json.isObject() && !json.booleanValue()) {
            return null;
        }
        boolean dated = json.has("sunset") && !malformed.contains("/deprecated/sunset");
        String replacement = json.has("replacement")
                ? new ContractId(id.name(), json.path("replacement").asText()).version()
                : null;
        if (id.version().equals(replacement)) {
            file.fault("/deprecated/replacement", "a version cannot replace itself");
        }
        return new Deprecation(dated ? LocalDate.parse(json.path("sunset").asText()) : null, replacement);
    }

    private @Nullable PromptTemplate prompt(JsonNode json) {
        if (!json.path("template").isTextual()) {
            return null;
        }
        Set<String> variables = new LinkedHashSet<>();
        Map<String, String> defaults = new LinkedHashMap<>();
        json.path("variables").forEachEntry((name, value) -> {
            variables.add(name);
            if (!value.isNull()) {
                defaults.put(name, value.asText());
            }
        });
        String template = folder() + json.path("template").asText();
        try {
            if (!sources.paths().contains(template)) {
                throw new IOException("there is no such file");
            }
            return PromptTemplate.compile(json.path("version").asText(), sources.text(template), variables, defaults);
        } catch (IOException | IllegalArgumentException e) {
            file.fault("/prompt/template", template + ": " + e.getMessage());
            return null;
        }
    }

    private String folder() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static Set<String> texts(JsonNode list) {
        Set<String> texts = new LinkedHashSet<>();
        list.forEach(item -> texts.add(item.asText()));
        return Collections.unmodifiableSet(texts);
    }
}
