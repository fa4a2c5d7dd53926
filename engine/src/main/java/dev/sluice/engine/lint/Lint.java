package dev.sluice.engine.lint;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.Variants;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds what loads but is mistaken or weak in contracts. */
public final class Lint {
    private Lint() {}

    /** The findings for the chosen contracts, each once, also where contracts share a file. */
    public static List<Finding> of(Collection<Contract> chosen, Contracts all) {
        Set<Finding> findings = new LinkedHashSet<>();
        Set<SchemaNode> seen = new HashSet<>();
        for (Contract contract : chosen) {
            for (SchemaNode schema : Subschemas.all(contract.root())) {
                if (seen.add(schema)) {
                    Spelling.check(schema, findings::add);
                    Contradictions.check(schema, findings::add);
                }
            }
            Variants variants = new Variants();
            Structure.check(contract.root(), variants, findings::add);
            Abstention.check(contract.root(), variants, findings::add);
            new PolicyLint(contract, variants, findings::add).check(all);
        }
        return List.copyOf(findings);
    }
}
