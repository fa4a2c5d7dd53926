package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.verdict.Problem;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts validation errors into words: the field, the rule and what was found. */
final class Problems {
    private static final int MAX_LISTED = 100;

    private final Set<Problem> listed = new LinkedHashSet<>();
    private int unlisted;

    private Problems() {}

    static List<Problem> of(List<Error> errors) {
        Problems problems = new Problems();
        for (Error error : errors) {
            if (error.getKeyword() == null) {
                problems.unlisted++;
            } else {
                problems.describe(error);
            }
        }
        List<Problem> all = new ArrayList<>(problems.listed);
        if (problems.unlisted > 0) {
            all.add(new Problem("more_errors", "", problems.unlisted + " more errors are not listed"));
        }
        return List.copyOf(all);
    }

    private void describe(Error error) {
        String keyword = error.getKeyword();
        JsonNode rule = error.getSchemaNode();
        JsonNode value = error.getInstanceNode();
        NodePath at = error.getInstanceLocation();
        switch (keyword) {
            case "required" -> addMissing("required", rule, value, at, "is required, but is missing");
            case "dependentRequired", "dependencies" -> {
                String cause = Phrases.field(at.append(error.getProperty()));
                String text = "is required when " + cause + " is present, but is missing";
                addMissing("dependent_required", rule.path(error.getProperty()), value, at, text);
            }
            case "additionalProperties", "unevaluatedProperties" ->
                add(codeOf(keyword), at.append(error.getProperty()), "is not a field that the schema allows");
            case "items", "additionalItems", "unevaluatedItems" -> {
                Object index = error.getIndex() != null ? error.getIndex() : error.getArguments()[0];
                String code = keyword.equals("unevaluatedItems") ? "unevaluated_items" : "additional_items";
                add(code, at.append(Integer.parseInt(index.toString())), "is an item more than the schema allows");
            }
            case "false" -> add("not_allowed", at, "must be absent, but is " + Phrases.found(value));
            case "contains", "minContains", "maxContains" -> {
                String bound = keyword.equals("maxContains") ? "at most " : "at least ";
                String text = "must have " + bound + error.getArguments()[0] + " of its items match "
                        + Phrases.rule(rule) + ", but has " + (keyword.equals("maxContains") ? "more" : "fewer");
                add("contains", at, text);
            }
            default -> add(codeOf(keyword), at, "must " + demand(keyword, rule) + ", but " + finding(error));
        }
    }

    private static String demand(String keyword, JsonNode rule) {
        return switch (keyword) {
            case "type" -> "be " + Phrases.types(rule);
            case "enum" -> "be one of " + Phrases.options(rule);
            case "const" -> "be " + Phrases.rule(rule);
            case "minimum" -> "be at least " + Phrases.rule(rule);
            case "maximum" -> "be at most " + Phrases.rule(rule);
            case "exclusiveMinimum" -> "be greater than " + Phrases.rule(rule);
            case "exclusiveMaximum" -> "be less than " + Phrases.rule(rule);
            case "multipleOf" -> "be a multiple of " + Phrases.rule(rule);
            case "minLength" -> "have at least " + Phrases.count(rule, "character");
            case "maxLength" -> "have at most " + Phrases.count(rule, "character");
            case "minItems" -> "have at least " + Phrases.count(rule, "item");
            case "maxItems" -> "have at most " + Phrases.count(rule, "item");
            case "minProperties" -> "have at least " + Phrases.count(rule, "field");
            case "maxProperties" -> "have at most " + Phrases.count(rule, "field");
            case "uniqueItems" -> "have no two items alike";
            case "pattern" -> "match the pattern " + Phrases.pattern(rule);
            case "format" -> "be a valid " + rule.asText();
            case "not" -> "not match " + Phrases.rule(rule);
            case "propertyNames" -> "have a name that matches " + Phrases.rule(rule);
            case "anyOf" -> "match one of its allowed forms";
            case "oneOf" -> "match exactly one of its allowed forms";
            default -> "satisfy " + keyword;
        };
    }

    private static String finding(Error error) {
        JsonNode value = error.getInstanceNode();
        return switch (error.getKeyword()) {
            case "minLength", "maxLength" ->
                "has " + value.asText().codePointCount(0, value.asText().length());
            case "minItems", "maxItems", "minProperties", "maxProperties" -> "has " + value.size();
            case "uniqueItems" -> "item " + Values.firstRepeat(value) + " repeats an earlier one";
            case "propertyNames" -> "is named " + Phrases.found(value);
            case "anyOf", "oneOf" ->
                "is " + Phrases.found(value) + " and matches "
                        + (error.getSchemaNode().intValue() == 0 ? "none" : "several");
            default -> "is " + Phrases.found(value);
        };
    }

    private void addMissing(String code, JsonNode names, JsonNode object, NodePath at, String text) {
        for (JsonNode name : names) {
            if (!object.has(name.asText())) {
                add(code, at.append(name.asText()), text);
            }
        }
    }

    private void add(String code, NodePath at, String text) {
        if (listed.size() < MAX_LISTED) {
            listed.add(new Problem(code, Phrases.pointer(at), Phrases.field(at) + " " + text));
        } else {
            unlisted++;
        }
    }

    private static String codeOf(String keyword) {
        StringBuilder code = new StringBuilder();
        for (int i = 0; i < keyword.length(); i++) {
            char c = keyword.charAt(i);
            code.append(Character.isUpperCase(c) ? "_" : "").append(Character.toLowerCase(c));
        }
        return code.toString();
    }
}
