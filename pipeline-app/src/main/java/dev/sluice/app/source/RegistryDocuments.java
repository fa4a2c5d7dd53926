package dev.sluice.app.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.RegistrySchema.Reference;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.registry.SubjectVersion;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The latest contracts of a registry, laid out as a folder would have them. What is wrong with one subject is a fault
 * of its own document, so that the others still load.
 */
final class RegistryDocuments implements SchemaSources {
    private static final int MAX_DOCUMENTS = 10_000;

    private final SchemaRegistry registry;
    private final Subjects subjects;
    private final Map<String, byte[]> documents = new TreeMap<>();
    private final Map<String, String> faults = new HashMap<>();
    private final List<String> versions = new ArrayList<>();

    /** Throws a {@link dev.sluice.app.registry.RegistryException} unless every call is answered. */
    RegistryDocuments(SchemaRegistry registry, Subjects subjects, List<String> listed) {
        this.registry = registry;
        this.subjects = subjects;
        Set<String> names = new TreeSet<>();
        for (String subject : listed) {
            String kind = subject.startsWith(subjects.contracts()) ? subjects.contracts() : subjects.policies();
            names.add(subject.substring(kind.length()));
        }
        names.forEach(this::addContract);
    }

    List<String> versions() {
        return versions;
    }

    @Override
    public String name() {
        return "the registry, under " + subjects.contracts() + "<name>.<version>";
    }

    @Override
    public Set<String> paths() {
        return documents.keySet();
    }

    @Override
    public byte[] read(String path) throws IOException {
        if (faults.containsKey(path)) {
            throw new IOException(path + ": " + faults.get(path));
        }
        return Objects.requireNonNull(documents.get(path));
    }

    /** The policy is asked for even if it is not listed: a list leaves out what may not be read, and that must fail. */
    private void addContract(String nameAndVersion) {
        Optional<SubjectVersion> schema = registry.latest(subjects.contracts() + nameAndVersion);
        Optional<SubjectVersion> policy = registry.latest(subjects.policies() + nameAndVersion);
        String stem = Subjects.stem(nameAndVersion);
        if (stem == null) {
            schema.or(() -> policy)
                    .ifPresent(found -> fault(
                            note(found).subject().replace('/', '.') + "/v0.schema.json",
                            "the subject " + found.subject() + " must end in <name>.<version>"));
            return;
        }
        schema.ifPresent(found -> addSchema(stem + ".schema.json", stem + ".schema.json", note(found)));
        policy.ifPresent(found -> addPolicy(stem + ".yaml", note(found)));
    }

    /** Two contracts may refer to different versions by one name, so each {@code $ref} is led to a path of its own. */
    private void addSchema(String path, String name, SubjectVersion found) {
        RegistrySchema schema = found.schema();
        documents.put(path, schema.text().getBytes(UTF_8));
        if (!schema.type().equals(RegistrySchema.JSON)) {
            fault(path, "the subject " + found.subject() + " holds " + schema.type() + ", not a JSON Schema");
        }
        if (faults.containsKey(path) || !(StoredSchema.parse(schema.text()) instanceof ObjectNode json)) {
            return;
        }
        Map<String, String> targets = new HashMap<>();
        targets.put(name.substring(name.lastIndexOf('/') + 1), path);
        for (Reference reference : schema.references()) {
            String target = addReference(reference);
            if (!embeds(target, reference.name())) {
                targets.put(reference.name(), target);
            }
        }
        redirect(json, targets);
        documents.put(path, json.toString().getBytes(UTF_8));
    }

    private static void redirect(JsonNode node, Map<String, String> targets) {
        if (node.path("$ref").isTextual()) {
            String[] parts = node.path("$ref").asText().split("#", 2);
            String target = targets.get(parts[0]);
            if (target != null) {
                ((ObjectNode) node).put("$ref", "/" + target + (parts.length > 1 ? "#" + parts[1] : ""));
            }
        }
        node.forEach(child -> redirect(child, targets));
    }

    private String addReference(Reference reference) {
        String subject = reference.subject();
        String folder = subject.matches("\\w[\\w.-]*")
                ? subject
                : subject.replaceAll("\\W", "_") + Integer.toHexString(subject.hashCode());
        String path = "references/" + folder + "/version-" + reference.version() + ".json";
        if (!documents.containsKey(path)) {
            Optional<SubjectVersion> found = documents.size() < MAX_DOCUMENTS
                    ? registry.version(subject, reference.version())
                    : Optional.empty();
            found.ifPresentOrElse(
                    version -> addSchema(path, reference.name(), note(version)),
                    () -> fault(path, "version " + reference.version() + " of " + subject + " cannot be had"));
        }
        return path;
    }

    /** Whether the name is that of a part of the document, which the engine then finds by its {@code $id}. */
    private boolean embeds(String path, String name) {
        JsonNode json = StoredSchema.parse(new String(Objects.requireNonNull(documents.get(path)), UTF_8));
        return json.valueStream()
                .flatMap(part -> part.findValuesAsText("$id").stream())
                .anyMatch(id -> !id.isEmpty() && (("/" + name).endsWith("/" + id) || id.endsWith("/" + name)));
    }

    private void addPolicy(String path, SubjectVersion found) {
        JsonNode json = StoredSchema.parse(found.schema().text());
        JsonNode policy = json.path(StoredSchema.POLICY);
        if (policy.isMissingNode()) {
            fault(path, "the subject " + found.subject() + " has no " + StoredSchema.POLICY);
        } else if (!policy.isNull()) {
            documents.put(path, (policy.isTextual() ? policy.asText() : policy.toString()).getBytes(UTF_8));
        }
        json.path(StoredSchema.FILES).forEachEntry((file, content) -> {
            byte[] text = content.asText().getBytes(UTF_8);
            if (file.matches("(?i).*\\.(json|yaml)")) {
                fault(path, "its file " + file + " is named as a schema or a policy is");
            } else if (!Arrays.equals(documents.computeIfAbsent(file, unused -> text), text)) {
                fault(file, "two policies hold different versions of it; push all that use it");
            }
        });
    }

    private SubjectVersion note(SubjectVersion found) {
        versions.add(found.subject() + " " + found.version() + " " + found.id());
        return found;
    }

    private void fault(String path, String message) {
        documents.put(path, new byte[0]);
        faults.put(path, message);
    }
}
