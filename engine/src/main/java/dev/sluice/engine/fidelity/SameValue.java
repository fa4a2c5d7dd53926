package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.notation.Unit;
import dev.sluice.engine.read.Numbers;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares single values. A reply may do to one only what a rule could have done. */
final class SameValue {
    /** In much of the world "1.000" is a thousand. */
    private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

    private static final Pattern MEASURE = Pattern.compile("([-\\d.]++) ?(\\p{L}++)");

    private SameValue() {}

    /** Whether the target is the original value; if it is so by an edit, that is noted. */
    static boolean holds(JsonNode original, Target target, RepairPolicy policy, Findings findings) {
        JsonNode reply = target.value();
        if (original instanceof LooseText loose) {
            if (loose.textValue().equals("~") && target.shape().accepts(NullNode.getInstance())) {
                return reply.isNull();
            } else if (reply.isTextual()
                    ? loose.spells(reply.textValue())
                    : reply.isNull() ? loose.isNothing() : reads(loose.bare(), reply) || answers(loose, reply)) {
                return true;
            }
        } else if (JsonValues.same(original, reply)) {
            return true;
        }
        if (original.isContainerNode() || original.isNull()) {
            return false;
        }
        String text = original instanceof LooseText loose ? loose.bare() : original.asText();
        JsonNode alias =
                policy.valueAliases().getOrDefault(target.pattern(), Map.of()).get(text);
        ChangeKind edit;
        if (original.isTextual() ? reads(withoutUnitOf(target, text), reply) : text.equals(reply.textValue())) {
            edit = ChangeKind.TYPE_CONVERTED;
        } else if (text.equalsIgnoreCase(reply.textValue()) && isOnlyMemberSpelled(text, target)) {
            edit = ChangeKind.ENUM_CASE;
        } else if (alias != null && JsonValues.same(alias, reply)) {
            edit = ChangeKind.ALIAS_APPLIED;
        } else {
            return false;
        }
        findings.note(edit, target, original, reply);
        return true;
    }

    /** A notation without types has "yes" and "no" for its flags. */
    private static boolean answers(LooseText text, JsonNode reply) {
        return reply.isBoolean() && text.bare().equalsIgnoreCase(reply.booleanValue() ? "yes" : "no");
    }

    /** "12 kg" loses nothing as 12 under {@code weight_kg}. */
    private static String withoutUnitOf(Target target, String text) {
        Matcher measure = MEASURE.matcher(text);
        Unit unit = measure.matches() ? Unit.of(measure.group(2).toLowerCase(Locale.ROOT)) : null;
        return unit != null && target.path().units().contains(unit) ? measure.group(1) : text;
    }

    static boolean reads(String text, JsonNode reply) {
        if (!reply.isNumber()) {
            return reply.isBoolean() && text.equalsIgnoreCase(reply.asText());
        }
        JsonNode number = Numbers.parse(text);
        return number != null
                && JsonValues.same(number, reply)
                && !(reply.canConvertToExactIntegral() && GROUPED.matcher(text).matches());
    }

    private static boolean isOnlyMemberSpelled(String text, Target target) {
        return target.shape().members().stream()
                        .filter(member -> text.equalsIgnoreCase(member.textValue()))
                        .count()
                == 1;
    }
}
