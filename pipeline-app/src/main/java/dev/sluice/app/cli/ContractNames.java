package dev.sluice.app.cli;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;

/** Contracts as users name them on the command line. */
public final class ContractNames {
    private ContractNames() {}

    /** The taker is the flag or command that was given the name. */
    public static ContractId parse(String taker, String nameAndVersion) {
        String[] parts = nameAndVersion.split(":", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw CommandFailure.usage(taker + " takes NAME:VERSION, as in code_review:v2, not " + nameAndVersion);
        }
        return new ContractId(parts[0], parts[1]);
    }

    public static Contract find(Contracts contracts, ContractId id) {
        Contract contract = contracts.find(id);
        if (contract == null) {
            throw CommandFailure.usage(contracts.describeMissing(id));
        }
        return contract;
    }
}
