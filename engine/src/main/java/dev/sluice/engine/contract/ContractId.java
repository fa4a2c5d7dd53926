package dev.sluice.engine.contract;

/** A contract's name and version. The versions {@code v2} and {@code 2} are the same. */
public record ContractId(String name, String version) {
    public ContractId {
        version = !version.isEmpty() && Character.isDigit(version.charAt(0)) ? "v" + version : version;
    }

    @Override
    public String toString() {
        return name + ":" + version;
    }
}
