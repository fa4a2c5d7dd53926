package dev.sluice.app.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.RegistrySchema.Reference;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.registry.SubjectVersion;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.PolicyParts;
import dev.sluice.engine.schema.SchemaFile;
import dev.sluice.engine.schema.SchemaLibrary;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Registers a folder's contracts as {@link RegistryDocuments} reads them. What is there already is left alone. */
public final class ContractUpload {
    private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";

    private final SchemaRegistry registry;
    private final Subjects subjects;
    private final SchemaSources files;
    private final SchemaLibrary library;
    private final Consumer<String> report;
    private final Map<String, SubjectVersion> referenced = new HashMap<>();

    /** The report gets a line for each subject. */
    public ContractUpload(SchemaRegistry registry, String prefix, SchemaSources files, Consumer<String> report) {
        this.registry = registry;
        this.subjects = new Subjects(prefix);
        this.files = files;
        this.library = new SchemaLibrary(files);
        this.report = report;
    }

    /** The contracts must have been loaded from the files. */
    public void push(Collection<Contract> contracts) {
        contracts.forEach(contract -> check(contract.id()));
        contracts.forEach(this::push);
    }

    private void check(ContractId id) {
        if (!(id.name() + "/" + id.version()).equals(Subjects.stem(id.name() + "." + id.version()))) {
            throw CommandFailure.usage(id + ": its subject would read as another name and version; rename it");
        }
        refuseCircles(List.of(pathOf(id)), new HashSet<>());
    }

    private void refuseCircles(List<String> trail, Set<String> cleared) {
        for (String next : file(trail.get(trail.size() - 1)).links().values()) {
            List<String> longer = new ArrayList<>(trail);
            longer.add(next);
            if (trail.contains(next)) {
                throw CommandFailure.usage("a registry cannot hold files that refer to each other: "
                        + String.join(" -> ", longer) + ". Move their schemas into one file.");
            }
            if (cleared.add(next)) {
                refuseCircles(longer, cleared);
            }
        }
    }

    /** A new contract is never seen without its policy, and a schema that is refused leaves its policy as it was. */
    private void push(Contract contract) {
        String subject = subjects.contract(contract.id());
        boolean isNew = registry.latest(subject).isEmpty();
        if (isNew) {
            pushPolicy(contract);
        }
        pushSchema(subject, pathOf(contract.id()));
        if (!isNew) {
            pushPolicy(contract);
        }
    }

    private SubjectVersion pushSchema(String subject, String path) {
        List<Reference> references = new ArrayList<>();
        file(path).links().forEach((address, target) -> {
            if (!referenced.containsKey(target)) {
                referenced.put(target, pushSchema(subjects.referenced(target), target));
            }
            SubjectVersion version = Objects.requireNonNull(referenced.get(target));
            references.add(new Reference(address, version.subject(), version.version()));
        });
        // A registry would take a schema that names no dialect for draft-07.
        ObjectNode json = newSchema();
        JsonNode written = file(path).root().json();
        if (written instanceof ObjectNode object) {
            json.setAll(object);
        } else {
            json.putArray("allOf").add(written);
        }
        return put(subject, json, references);
    }

    private void pushPolicy(Contract contract) {
        String subject = subjects.policy(contract.id());
        String path = pathOf(contract.id()).replaceFirst("\\.schema\\.json$", ".yaml");
        boolean hasPolicy = files.paths().contains(path);
        if (!hasPolicy && registry.latest(subject).isEmpty()) {
            return;
        }
        ObjectNode json = newSchema().put("title", "The policy of " + contract.id());
        json.put(StoredSchema.POLICY, hasPolicy ? text(path) : null);
        ObjectNode parts = json.putObject(StoredSchema.FILES);
        if (hasPolicy) {
            PolicyParts.of(files, contract.id(), path).forEach(file -> parts.put(file, text(file)));
        }
        put(subject, json, List.of());
    }

    /** Makes this the subject's latest version. */
    private SubjectVersion put(String subject, ObjectNode json, List<Reference> references) {
        try {
            Optional<SubjectVersion> before = registry.latest(subject);
            if (before.isPresent() && isSame(before.get(), json, references)) {
                report.accept(subject + ": unchanged, version " + before.get().version());
                return before.get();
            }
            SubjectVersion after = register(subject, json, references);
            if (!isSame(after, json, references)) {
                ObjectNode marked = json.deepCopy().put(StoredSchema.REVISION, subject + " after " + after.version());
                after = register(subject, marked, references);
            }
            if (!isSame(after, json, references)) {
                throw CommandFailure.failed(subject + ": its latest version is not the one just pushed; push again");
            }
            report.accept(subject + ": registered as version " + after.version());
            return after;
        } catch (RegistryException e) {
            String remedy = e.kind() == RegistryException.Kind.INCOMPATIBLE
                    ? "\nMake the change a new version of the contract, or lower the subject's compatibility level."
                    : "";
            throw CommandFailure.failed(subject + ": " + e.getMessage() + remedy);
        }
    }

    private SubjectVersion register(String subject, ObjectNode json, List<Reference> references) {
        registry.register(subject, RegistrySchema.json(json.toPrettyString(), references));
        return registry.latest(subject)
                .orElseThrow(() -> CommandFailure.failed(subject + ": the registry does not show it yet; push again"));
    }

    private static boolean isSame(SubjectVersion stored, ObjectNode json, List<Reference> references) {
        return StoredSchema.parse(stored.schema().text()).equals(StoredSchema.parse(json.toString()))
                && Set.copyOf(stored.schema().references()).equals(Set.copyOf(references));
    }

    private static ObjectNode newSchema() {
        return JsonNodeFactory.instance.objectNode().put("$schema", DIALECT);
    }

    /** The file of v2 may be named 2. */
    private String pathOf(ContractId id) {
        String path = id.name() + "/" + id.version() + ".schema.json";
        return files.paths().contains(path)
                ? path
                : id.name() + "/" + id.version().substring(1) + ".schema.json";
    }

    private SchemaFile file(String path) {
        return Objects.requireNonNull(library.load(path));
    }

    private String text(String path) {
        try {
            return files.text(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
