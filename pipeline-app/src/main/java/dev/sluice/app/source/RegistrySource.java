package dev.sluice.app.source;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.engine.schema.SchemaSources;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Contracts in a registry. A record may be waiting for a new subject, so their list is read every second. The latest
 * version of each costs a call, and is read when the list changes or the refresh interval has passed.
 */
final class RegistrySource implements ContractSource {
    private static final Duration BETWEEN_LISTINGS = Duration.ofSeconds(1);

    private final SchemaRegistry registry;
    private final Subjects subjects;
    private final Duration refresh;
    private List<String> listing = List.of();
    private @Nullable RegistryDocuments documents;
    private String failure = "";
    private long triedAt;
    private long listedAt;
    private long fetchedAt;

    RegistrySource(SchemaRegistry registry, Subjects subjects, Duration refresh) {
        this.registry = registry;
        this.subjects = subjects;
        this.refresh = refresh;
    }

    @Override
    public SchemaSources read() {
        if (triedAt == 0) {
            look();
        }
        if (documents == null) {
            throw CommandFailure.usage(failure);
        }
        return documents;
    }

    @Override
    public List<String> fingerprint() {
        if (Math.abs(System.currentTimeMillis() - triedAt) >= BETWEEN_LISTINGS.toMillis()) {
            look();
        }
        return documents == null ? List.of("unreachable") : documents.versions();
    }

    @Override
    public long readAt() {
        return listedAt;
    }

    @Override
    public String toString() {
        return "the registry";
    }

    private void look() {
        long now = System.currentTimeMillis();
        try {
            List<String> listed = registry.subjects(subjects.prefix() + ".").stream()
                    .filter(name -> name.startsWith(subjects.contracts()) || name.startsWith(subjects.policies()))
                    .toList();
            if (documents == null || !listed.equals(listing) || Math.abs(now - fetchedAt) >= refresh.toMillis()) {
                documents = new RegistryDocuments(registry, subjects, listed);
                listing = listed;
                fetchedAt = now;
            }
            listedAt = now;
        } catch (RegistryException e) {
            documents = null;
            failure = String.valueOf(e.getMessage());
        }
        triedAt = System.currentTimeMillis();
    }
}
