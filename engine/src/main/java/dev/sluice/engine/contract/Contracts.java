package dev.sluice.engine.contract;

import dev.sluice.engine.schema.SchemaSources;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable set of contracts. */
public final class Contracts {
    private final Map<ContractId, Contract> byId = new LinkedHashMap<>();

    private Contracts(Collection<Contract> contracts) {
        contracts.forEach(contract -> byId.put(contract.id(), contract));
    }

    public static Contracts of(Collection<Contract> contracts) {
        return new Contracts(contracts);
    }

    /**
     * Compiles every {@code <name>/<version>.schema.json} under the directory.
     *
     * @throws BrokenContractsException naming every contract that does not load
     */
    public static Contracts load(Path directory) {
        return load(new ContractDirectory(directory));
    }

    /** The same for documents that are kept anywhere. */
    public static Contracts load(SchemaSources sources) {
        return of(new ContractLayout(sources).loadAll());
    }

    /**
     * What a reload puts in force.
     *
     * @param faults empty when every contract is as its files say
     */
    public record Revision(Contracts contracts, List<String> faults) {}

    /** Loads what can be loaded. While anything is broken, a contract that does not load stays as it is here. */
    public Revision revise(SchemaSources sources) {
        ContractLayout layout = new ContractLayout(sources);
        try {
            return new Revision(of(layout.loadAll()), List.of());
        } catch (BrokenContractsException e) {
            Map<ContractId, Contract> revised = new LinkedHashMap<>(byId);
            layout.ids().stream()
                    .map(layout::loadAlone)
                    .filter(Objects::nonNull)
                    .forEach(contract -> revised.put(contract.id(), contract));
            return new Revision(
                    of(revised.values()), String.valueOf(e.getMessage()).lines().toList());
        }
    }

    public @Nullable Contract find(ContractId id) {
        return byId.get(id);
    }

    /** Says that there is no such contract, and which versions of it there are. */
    public String describeMissing(ContractId id) {
        List<String> versions = all().stream()
                .map(Contract::id)
                .filter(known -> known.name().equals(id.name()))
                .map(ContractId::version)
                .sorted()
                .toList();
        return "there is no contract " + id
                + (versions.isEmpty() ? "" : "; its versions are " + String.join(", ", versions));
    }

    public Collection<Contract> all() {
        return Collections.unmodifiableCollection(byId.values());
    }
}
