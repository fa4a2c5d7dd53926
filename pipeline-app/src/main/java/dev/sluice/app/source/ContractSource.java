package dev.sluice.app.source;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.schema.SchemaSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where contracts are kept: a folder, or the registry. For one thread at a time. Its text form names it to a user. */
public interface ContractSource {
    /** The value of the setting {@code contracts} that means the registry. */
    Path REGISTRY = Path.of("registry");

    /** The one that the setting {@code contracts} names. */
    static ContractSource of(Settings settings) {
        Path place = settings.get(Catalog.CONTRACTS);
        if (!place.equals(REGISTRY)) {
            return folder(place);
        }
        if (Files.isDirectory(place)) {
            throw CommandFailure.usage("contracts: the word registry means the Schema Registry, but a folder here has"
                    + " that name too. Write ./registry for the folder, or start from another directory.");
        }
        SchemaRegistry registry = SchemaRegistry.from(settings)
                .orElseThrow(() -> CommandFailure.usage("the contracts are to come from the registry, and none is set:"
                        + " set " + Catalog.SCHEMA_REGISTRY_URL.variable()));
        return new RegistrySource(
                registry,
                new Subjects(settings.get(Catalog.TOPICS_PREFIX)),
                settings.get(Catalog.SCHEMA_REGISTRY_REFRESH));
    }

    static ContractSource folder(Path directory) {
        return new FolderSource(directory);
    }

    /** For a command that has no meaning for the registry. */
    static Path folderOnly(Settings settings) {
        Path place = settings.get(Catalog.CONTRACTS);
        if (place.equals(REGISTRY)) {
            throw CommandFailure.usage("this command works on a folder, not on the registry: give --contracts DIR");
        }
        return place;
    }

    /** Throws a {@link dev.sluice.engine.contract.BrokenContractsException} or a {@link CommandFailure}. */
    default Contracts load() {
        return Contracts.load(read());
    }

    SchemaSources read();

    /** Differs whenever what {@link #read} would give does. Never throws. */
    List<String> fingerprint();

    /** When the source last showed which contracts it has: {@link Long#MAX_VALUE} if it always can. */
    long readAt();
}
