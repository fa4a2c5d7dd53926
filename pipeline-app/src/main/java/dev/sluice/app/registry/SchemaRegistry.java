package dev.sluice.app.registry;

import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * All that Sluice asks of a Schema Registry. Safe on any thread, but a call may take seconds, so none belongs on a
 * stream thread. An empty result is the registry's own word that it has no such thing; every other failure is a
 * {@link RegistryException}.
 */
public interface SchemaRegistry extends AutoCloseable {
    /**
     * Empty where no registry is set. Makes no call.
     *
     * @throws dev.sluice.app.cli.CommandFailure if the settings contradict each other or name an unreadable file
     */
    static Optional<SchemaRegistry> from(Settings settings) {
        return settings.find(Catalog.SCHEMA_REGISTRY_URL).map(urls -> new RestRegistry(new Transport(urls, settings)));
    }

    /** The schema's id, whether the subject had it already or not. */
    int register(String subject, RegistrySchema schema);

    /** The version of the subject that is this schema. Registers nothing. */
    Optional<SubjectVersion> lookUp(String subject, RegistrySchema schema);

    Optional<RegistrySchema> find(SchemaId id);

    Optional<SubjectVersion> version(String subject, int version);

    Optional<SubjectVersion> latest(String subject);

    /** The subjects that start with the prefix, in order. */
    List<String> subjects(String prefix);

    @Override
    void close();
}
