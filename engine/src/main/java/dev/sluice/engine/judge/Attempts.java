package dev.sluice.engine.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.clean.Cleaned;
import dev.sluice.engine.clean.Wrapping;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Fault;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells an attempt at the document from the other brackets of prose: citations, formulas, echoes of the input. */
final class Attempts {
    private static final int LONGEST_KEY = 100;
    private static final String QUOTES = "\"'“”‘’";

    /** A key, though its colon may be missing. */
    private static final Pattern FIRST_KEY = Pattern.compile("\\{\\s*+[\"']([^\"'\\n]++)[\"']");

    private final Contract contract;
    private final Cleaned output;

    Attempts(Contract contract, Cleaned output) {
        this.contract = contract;
        this.output = output;
    }

    /** Whether a candidate that passes is only spoken of in the prose, and not offered as the answer. */
    boolean isMention(Trial trial) {
        Wrapping wrapping = wrapping(trial);
        if (wrapping.standsAlone() || !contract.repairPolicy().guards(RepairPolicy.Guard.MENTION)) {
            return false;
        }
        JsonNode read = trial.reading().value();
        if (read.isObject()) {
            return read.isEmpty() || (trial.fitChanges().isEmpty() && !namesDeclaredKey(trial));
        }
        boolean citation = read.isEmpty() || (read.size() == 1 && read.get(0).isInt());
        boolean converted = !trial.fitChanges().isEmpty() && read.valueStream().allMatch(JsonNode::isInt);
        return (citation || converted || isSubscript(trial)) && !wrapping.isSetApart();
    }

    /** As in {@code row["name"]}. */
    private boolean isSubscript(Trial trial) {
        int start = trial.candidate().start();
        char before = start > output.start() ? output.text().charAt(start - 1) : ' ';
        return trial.reading().value().size() == 1
                && ((before <= 'z' && Character.isLetterOrDigit(before)) || "_)]".indexOf(before) >= 0);
    }

    /** Whether the model may have meant this candidate as the document, however badly it came out. */
    boolean isAttempt(Trial trial) {
        JsonNode read = trial.reading().value();
        if (trial.passes()) {
            return !isMention(trial);
        }
        if (trial.reading().isSound() && NonAnswers.isSchemaEcho(read, contract)) {
            return false;
        }
        if (namesDeclaredKey(trial)) {
            return true;
        }
        Shape root = contract.shapes().root();
        boolean cutOff = trial.reading().has(Fault.Kind.UNEXPECTED_END);
        if (!read.isArray()) {
            return read.isObject() ? cutOff : root.allows(read.getNodeType());
        }
        if (cutOff && (read.path(0).isObject() || root.allows(JsonNodeType.ARRAY))) {
            return true;
        }
        if (!root.allows(JsonNodeType.ARRAY)
                || (read.size() == 1 && read.get(0).isInt() && !wrapping(trial).isSetApart())) {
            return false;
        }
        Shape item = root.item(0);
        return read.isEmpty()
                ? !trial.reading().isSound() && item.allows(JsonNodeType.STRING)
                : read.valueStream().anyMatch(value -> item.allows(value.getNodeType()));
    }

    /** Whether this candidate keeps the answer from being delivered. */
    boolean contests(Trial other, Trial answer) {
        if (other.passes() && JsonValues.same(other.value(), answer.value())) {
            // One object after another is a list that lost its brackets as much as it is a repeat.
            return other.isLoneItem() && answer.isLoneItem();
        }
        // A valid "[]" after the answer may take it back.
        if (other.passes()
                && other.value().isEmpty()
                && other.candidate().start() > answer.candidate().start()) {
            return true;
        }
        return isAttempt(other) && (other.passes() || !quotesPartOf(other, answer.value()));
    }

    /** Prose often repeats a piece of the answer to explain it. */
    private static boolean quotesPartOf(Trial other, JsonNode answer) {
        JsonNode part = other.value();
        return other.reading().isSound()
                && part.isObject()
                && part.propertyStream()
                        .allMatch(member -> JsonValues.same(member.getValue(), answer.path(member.getKey())));
    }

    /** Looks at the text and not at the value, since most of a broken candidate may not have been read. */
    private boolean namesDeclaredKey(Trial trial) {
        String text = output.text();
        int start = trial.candidate().start();
        boolean anyKey = contract.shapes().allNames().isEmpty() && allowsObjects();
        for (int at = start; at < trial.candidate().end(); at++) {
            char c = text.charAt(at);
            if (c == ':' || c == '：' || c == '=') {
                String key = keyBefore(text, start, at);
                if (anyKey ? !key.isEmpty() : isDeclared(key)) {
                    return true;
                }
            }
        }
        Matcher first = FIRST_KEY.matcher(text).region(start, trial.candidate().end());
        return first.lookingAt() && isDeclared(first.group(1));
    }

    boolean isDeclared(String key) {
        return contract.shapes().allNames().contains(Names.fold(key))
                || contract.repairPolicy().keyAliases().containsKey(key);
    }

    private boolean allowsObjects() {
        Shape root = contract.shapes().root();
        return root.allows(JsonNodeType.OBJECT)
                || (root.allows(JsonNodeType.ARRAY) && root.item(0).allows(JsonNodeType.OBJECT));
    }

    private static String keyBefore(String text, int start, int colon) {
        int end = Blanks.skipBackward(text, start, colon);
        boolean quoted = false;
        while (end > start && (QUOTES.indexOf(text.charAt(end - 1)) >= 0 || text.charAt(end - 1) == '\\')) {
            quoted = true;
            end--;
        }
        int first = end;
        while (first > Math.max(start, end - LONGEST_KEY) && isPartOfKey(text.charAt(first - 1), quoted)) {
            first--;
        }
        return text.substring(first, end).strip();
    }

    private static boolean isPartOfKey(char c, boolean quoted) {
        return quoted ? "\"“‘'{,\n".indexOf(c) < 0 : Character.isLetterOrDigit(c) || c == '_' || c == '-';
    }

    Wrapping wrapping(Trial trial) {
        return new Wrapping(output, trial.candidate().start(), trial.candidate().end());
    }
}
