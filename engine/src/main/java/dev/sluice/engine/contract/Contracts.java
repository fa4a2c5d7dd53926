package dev.sluice.engine.contract;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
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
        return of(ContractDirectory.load(directory));
    }

    public @Nullable Contract find(ContractId id) {
        return byId.get(id);
    }

    public Collection<Contract> all() {
        return Collections.unmodifiableCollection(byId.values());
    }
}
