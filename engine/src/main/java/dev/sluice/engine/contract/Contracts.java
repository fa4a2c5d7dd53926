package dev.sluice.engine.contract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable set of contracts. */
public final class Contracts {
    private static final String SUFFIX = ".schema.json";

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
        try (Stream<Path> files = Files.walk(directory, 2)) {
            return of(files.filter(file -> file.toString().endsWith(SUFFIX))
                    .sorted()
                    .map(Contracts::read)
                    .toList());
        } catch (IOException e) {
            throw new BrokenContractsException(java.util.List.of(directory + ": cannot be read"));
        }
    }

    private static Contract read(Path file) {
        String name = file.getName(file.getNameCount() - 2).toString();
        try {
            return Contract.of(
                    new ContractId(name, file.getFileName().toString().replace(SUFFIX, "")), Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public @Nullable Contract find(ContractId id) {
        return byId.get(id);
    }

    public Collection<Contract> all() {
        return byId.values();
    }
}
