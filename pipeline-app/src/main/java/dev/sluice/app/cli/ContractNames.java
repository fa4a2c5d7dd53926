package dev.sluice.app.cli;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;

/** Contracts as users name them on the command line. */
public final class ContractNames {
    private ContractNames() {}

    /** A slash, as the API and the folders have it, does for the colon. */
    public static ContractId parse(String nameAndVersion) {
        String[] parts = nameAndVersion.split("[:/]", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw CommandFailure.usage("a contract is named NAME:VERSION, as in code_review:v2, not " + nameAndVersion);
        }
        return new ContractId(parts[0], parts[1]);
    }

    public static Contract find(Contracts contracts, String nameAndVersion) {
        return find(contracts, parse(nameAndVersion));
    }

    public static Contract find(Contracts contracts, ContractId id) {
        Contract contract = contracts.find(id);
        if (contract == null) {
            throw CommandFailure.usage(contracts.describeMissing(id));
        }
        return contract;
    }
}
