package dev.sluice.engine.contract;

import dev.sluice.engine.schema.MetaSchemas;
import dev.sluice.engine.schema.SchemaFile;
import dev.sluice.engine.schema.SchemaLibrary;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.schema.Subschema;
import dev.sluice.engine.validate.Compiler;
import dev.sluice.engine.verdict.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes contracts from schema documents, wherever those are kept, and gathers every fault before it gives up. */
final class ContractLoader {
    private static final Pattern TOPIC_PART = Pattern.compile("[A-Za-z0-9._-]+");

    /** Kafka allows 249 characters, and the prefix needs some. */
    private static final int LONGEST_ID = 200;

    /** Formats are left out: generators write references that are not strictly URIs, and linking judges those. */
    private static final Compiler META_SCHEMAS = new Compiler(false);

    private final SchemaSources sources;
    private final SchemaLibrary library;
    private final Compiler compiler = new Compiler(true);
    private final List<Contract> contracts = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final Map<ContractId, String> pathsById = new HashMap<>();
    private final Map<String, String> pathsByTopic = new HashMap<>();

    ContractLoader(SchemaSources sources) {
        this.sources = sources;
        library = new SchemaLibrary(sources);
    }

    SchemaLibrary library() {
        return library;
    }

    void add(ContractId id, String path) {
        checkName(id, path);
        SchemaFile file = library.load(path);
        String policyPath = ContractLayout.policyOf(path);
        Policy policy = sources.paths().contains(policyPath)
                ? new PolicyReader(sources, id, policyPath, faults).read()
                : Policy.DEFAULT;
        if (file != null) {
            contracts.add(new Contract(id, file.root(), compiler, policy));
        }
    }

    void fault(String path, String message) {
        faults.add(path + ": " + message);
    }

    /** @throws BrokenContractsException if anything was wrong */
    List<Contract> finish() {
        faults.addAll(library.faults());
        for (SchemaFile file : library.usedFiles()) {
            faults.addAll(file.faults());
            file.tops().forEach(this::checkAgainstMetaSchema);
        }
        if (!faults.isEmpty()) {
            throw new BrokenContractsException(
                    faults.stream().distinct().sorted().toList());
        }
        return contracts;
    }

    private void checkAgainstMetaSchema(Subschema schema) {
        for (Problem problem :
                META_SCHEMAS.validatorOf(MetaSchemas.of(schema.draft())).problems(schema.json())) {
            faults.add(schema.location() + problem.pointer() + ": not a valid schema: " + problem.message());
        }
    }

    /** Equal for contracts whose topics Kafka cannot tell apart. */
    static String topicOf(ContractId id) {
        return (id.name() + "." + id.version()).replace('.', '_');
    }

    private void checkName(ContractId id, String path) {
        String topic = topicOf(id);
        String sameId = pathsById.putIfAbsent(id, path);
        String sameTopic = pathsByTopic.putIfAbsent(topic, path);
        if (!TOPIC_PART.matcher(id.name()).matches()
                || !TOPIC_PART.matcher(id.version()).matches()) {
            fault(path, "the name and version become part of a topic's name: use only A-Z, a-z, 0-9, '.', '_' and '-'");
        } else if (topic.length() > LONGEST_ID) {
            fault(path, "the name and version have " + topic.length() + " characters; the limit is " + LONGEST_ID);
        } else if (sameId != null) {
            fault(path, "is the same version as " + sameId + "; keep one of them");
        } else if (sameTopic != null) {
            fault(path, "its topic would collide with that of " + sameTopic + ", as Kafka takes '.' and '_' alike");
        }
    }
}
