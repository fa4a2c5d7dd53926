package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Coded;
import java.util.Map;
import java.util.Set;

/**
 * What a contract lets the engine do to an answer.
 *
 * @param forbidden the edits that hold an answer instead; forbidding the cleaning ones is {@code wrapping: review}
 * @param keyAliases other names for declared keys, at any level
 * @param valueAliases by JSON pointer, with {@code *} for any item of a list: strings and the values they stand for
 */
public record RepairPolicy(
        Set<ChangeKind> forbidden,
        Set<Guard> guardsOff,
        Map<String, String> keyAliases,
        Map<String, Map<String, JsonNode>> valueAliases,
        ByModel byModel) {

    public static final RepairPolicy DEFAULT = new RepairPolicy(Set.of(), Set.of(), Map.of(), Map.of());

    /** A policy with the default for repair by model. */
    public RepairPolicy(
            Set<ChangeKind> forbidden,
            Set<Guard> guardsOff,
            Map<String, String> keyAliases,
            Map<String, Map<String, JsonNode>> valueAliases) {
        this(forbidden, guardsOff, keyAliases, valueAliases, ByModel.FORMAT);
    }

    /** What a model may be asked to do with an answer that rules cannot mend. */
    public enum ByModel implements Coded {
        FORMAT,
        /** Do the task again where the event has a request that can be sent, and otherwise repair the format. */
        REGENERATE,
        NONE
    }

    /** The checks that can hold or change a document even though it is valid. */
    public enum Guard implements Coded {
        /** A backslash that starts a LaTeX command is kept, and not read as an escape. */
        LATEX,
        /** The schema, echoed back, is no answer. */
        SCHEMA_ECHO,
        /** A value that is only {@code ___} was not filled in. */
        BLANK,
        /** A document of nothing but empty strings or placeholders was not filled in. */
        TEMPLATE,
        /** In prose, an empty value, a citation or an object with no declared field is a mention and not an answer. */
        MENTION
    }

    public boolean guards(Guard guard) {
        return guardsOff.isEmpty() || !guardsOff.contains(guard);
    }
}
