package dev.sluice.engine.contract;

import dev.sluice.engine.convert.Converter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a contract asks beyond its schema: the content of {@code <version>.yaml}.
 *
 * @param actions null where answers ask for no action
 * @param auditSample the share of validated records to audit, from 0 to 1
 * @param prose pointers of the fields that follow the prompt's language, with {@code *} for any item of a list
 * @param converters by the version that each converts to
 * @param deprecation null for a current version
 * @param prompt null where the built-in wording serves
 */
public record Policy(
        List<BusinessRule> rules,
        @Nullable ActionPolicy actions,
        RepairPolicy repair,
        double auditSample,
        List<String> prose,
        Map<ContractId, Converter> converters,
        @Nullable Deprecation deprecation,
        @Nullable PromptTemplate prompt) {
    /** That of a contract with no policy file. */
    static final Policy DEFAULT = new Policy(List.of(), null, RepairPolicy.DEFAULT, 0, List.of(), Map.of(), null, null);

    /** Whether a payload that passes the schema can still be held for what it says. */
    public boolean judgesPayloads() {
        return actions != null || !rules.isEmpty();
    }

    Policy with(RepairPolicy other) {
        return new Policy(rules, actions, other, auditSample, prose, converters, deprecation, prompt);
    }
}
