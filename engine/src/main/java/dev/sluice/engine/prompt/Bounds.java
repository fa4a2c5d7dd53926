package dev.sluice.engine.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Variant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The limits on a value, in few words. A keyword that has no short wording is quoted, so that none goes untold. */
final class Bounds {
    private final Variant form;
    private final List<String> words = new ArrayList<>();

    private Bounds(Variant form) {
        this.form = form;
    }

    /** In brackets after a space, or empty. */
    static String of(Variant form) {
        Bounds bounds = new Bounds(form);
        bounds.gather();
        return bounds.words.isEmpty() ? "" : " (" + String.join(", ", bounds.words) + ")";
    }

    private void gather() {
        switch (form.type()) {
            case STRING -> {
                range("minLength", "maxLength", " characters");
                each("format", "");
                each("pattern", "matching ");
            }
            case ARRAY -> {
                range("minItems", "maxItems", " items");
                if (form.all("uniqueItems").anyMatch(JsonNode::booleanValue)) {
                    words.add("all different");
                }
                quote("contains", "minContains", "maxContains");
            }
            case OBJECT -> {
                range("minProperties", "maxProperties", " keys");
                quote("propertyNames", "dependentRequired", "dependentSchemas", "dependencies");
            }
            default -> {
                range("minimum", "maximum", "");
                each("exclusiveMinimum", "over ");
                each("exclusiveMaximum", "under ");
                each("multipleOf", "a multiple of ");
            }
        }
        quote("not", "if", "then", "else");
    }

    private void range(String least, String most, String unit) {
        Optional<String> low = form.all(least)
                .max(Comparator.comparing(JsonNode::decimalValue))
                .map(JsonNode::asText);
        Optional<String> high =
                form.all(most).min(Comparator.comparing(JsonNode::decimalValue)).map(JsonNode::asText);
        if (low.isPresent() && high.isPresent()) {
            words.add((low.equals(high) ? "exactly " : low.get() + " to ") + high.get() + unit);
        } else if (low.isPresent()) {
            words.add(low.get().equals("1") && !unit.isEmpty() ? "not empty" : "at least " + low.get() + unit);
        } else {
            high.ifPresent(bound -> words.add("at most " + bound + unit));
        }
    }

    private void each(String keyword, String prefix) {
        form.all(keyword).forEach(value -> words.add(prefix + value.asText()));
    }

    private void quote(String... keywords) {
        for (String keyword : keywords) {
            form.all(keyword).forEach(value -> words.add(keyword + " " + JsonValues.write(value)));
        }
    }
}
