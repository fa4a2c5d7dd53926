package dev.sluice.engine.contract;

import java.util.List;

/** Contracts that do not load. The message has one line for each fault, with its file and place. */
public final class BrokenContractsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BrokenContractsException(List<String> faults) {
        super(String.join("\n", faults));
    }
}
