package dev.sluice.engine.lint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Looks for a valid way to say "I cannot answer". A model that has none makes an answer up. */
final class Abstention {
    private static final int DEEPEST = 3;
    private static final Pattern DECLINING = Pattern.compile(
            "unknown|uncertain|unsure|unclear|undetermined|insufficient|inconclusive|refus|declin|abstain|cannot|unable"
                    + "|error|notfound|notapplicable|noanswer|escalat|human|clarif|needsreview|forreview"
                    + "|^(?:other|none|n/?a|failed|failure)$");

    private Abstention() {}

    static void check(SchemaNode root, Variants variants, Consumer<Finding> report) {
        if (!canDecline(List.of(root), variants, 0)) {
            report.accept(Finding.advice(
                    root.location(),
                    Advice.NO_WAY_TO_DECLINE,
                    "every valid document claims an answer, so a model that has none must invent one",
                    "add a status such as \"insufficient_input\", and let the answer's fields be null"));
        }
    }

    private static boolean canDecline(List<SchemaNode> schemas, Variants variants, int depth) {
        for (Variant form : variants.of(schemas)) {
            List<JsonNode> values = form.values();
            if (mayBeEmpty(form, variants, depth)
                    || (values != null && values.stream().map(JsonNode::asText).anyMatch(Abstention::declines))) {
                return true;
            }
            if (form.type() == ValueType.OBJECT && depth < DEEPEST) {
                for (String name : form.declared()) {
                    if (declines(name) || canDecline(form.field(name), variants, depth + 1)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Null is an answer of "nothing" anywhere. An empty list or object is one only if it is the whole answer. */
    private static boolean mayBeEmpty(Variant form, Variants variants, int depth) {
        if (form.type() == ValueType.OBJECT && depth == 0) {
            return form.required().stream()
                    .allMatch(name -> variants.of(form.field(name)).stream().anyMatch(Abstention::isOptionalList));
        }
        return form.type() == ValueType.NULL || (depth == 0 && isOptionalList(form));
    }

    private static boolean isOptionalList(Variant form) {
        return form.type() == ValueType.ARRAY && form.all("minItems").allMatch(least -> least.asDouble() == 0);
    }

    private static boolean declines(String word) {
        return DECLINING.matcher(Names.fold(word)).find();
    }
}
