package dev.sluice.engine.diff;

import dev.sluice.engine.contract.Contract;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a new version of a contract means for those who consume the old one. If nothing is breaking, every document
 * that passes the new schema passes the old one. A change that cannot be proven compatible counts as breaking.
 */
public record ContractDiff(List<Difference> breaking, List<Difference> compatible) {
    /** Compares the schemas, the rules and the action policies. */
    public static ContractDiff of(Contract older, Contract newer) {
        ContractDiff schemas = ofSchemas(older, newer);
        ContractDiff policies = PolicyDiff.of(older.policy(), newer.policy());
        return new ContractDiff(
                Stream.concat(schemas.breaking.stream(), policies.breaking.stream())
                        .toList(),
                Stream.concat(schemas.compatible.stream(), policies.compatible.stream())
                        .toList());
    }

    public static ContractDiff ofSchemas(Contract older, Contract newer) {
        List<Difference> breaking = new Inclusion()
                .gaps(List.of(newer.root()), older.root()).stream()
                        .map(gap -> new Difference(gap.pointer(), gap.loosened()))
                        .distinct()
                        .toList();
        Set<String> broken = breaking.stream().map(Difference::pointer).collect(Collectors.toSet());
        // At a broken place the reverse comparison mostly tells the same change again.
        List<Difference> compatible = new Inclusion()
                .gaps(List.of(older.root()), newer.root()).stream()
                        .filter(gap -> !broken.contains(gap.pointer()))
                        .map(gap -> new Difference(gap.pointer(), gap.tightened()))
                        .distinct()
                        .toList();
        return new ContractDiff(breaking, compatible);
    }
}
