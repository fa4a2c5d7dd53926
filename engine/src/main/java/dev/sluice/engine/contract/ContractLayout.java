package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.schema.SchemaLibrary;
import dev.sluice.engine.schema.SchemaSources;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the contracts among documents, and the files that were meant to count but would be passed over. */
final class ContractLayout {
    static final String SUFFIX = ".schema.json";
    static final String LAYOUT = "<name>/<version>" + SUFFIX;

    private static final Pattern CONTRACT = Pattern.compile("([^/]+)/([^/]+)\\.schema\\.json");
    private static final Pattern NUMBERED = Pattern.compile("[vV]?\\d.*");
    private static final Pattern NEAR_MISS = Pattern.compile(
            "(?i)(.*/)?(v?\\d[\\d._-]*\\.jsonc?|([^/]*[._-])?schema\\.(json[c5]?|ya?ml|json\\.(txt|json))|[^/]*\\.schema)");
    private static final Pattern LIKE_A_POLICY = Pattern.compile(
            "(?i).*\\.(ya?ml|yam|ymal|yalm)(\\.txt)?\\s*|.*/(v?\\d[\\d._-]*|([^/]*[._-])?policy(\\.json)?)");

    private final SchemaSources sources;
    private final ContractLoader loader;
    private final Map<String, ContractId> contracts = new LinkedHashMap<>();
    private final Map<String, String> strays = new LinkedHashMap<>();

    ContractLayout(SchemaSources sources) {
        this.sources = sources;
        this.loader = new ContractLoader(sources);
        SchemaLibrary library = loader.library();
        Set<String> paths = new TreeSet<>(sources.paths());
        paths.stream().filter(CONTRACT.asMatchPredicate()).forEach(library::load);
        for (String path : paths) {
            ContractId id = idOf(path);
            if (id != null
                    && (!library.isReferenced(path)
                            || NUMBERED.matcher(id.version()).matches())) {
                contracts.put(path, id);
            }
        }
        Set<String> policies =
                contracts.keySet().stream().map(ContractLayout::policyOf).collect(Collectors.toSet());
        for (String path : paths) {
            if (contracts.containsKey(path) || policies.contains(path) || library.isReferenced(path)) {
                continue;
            }
            if (NEAR_MISS.matcher(path).matches() || isSchemaAtTop(path)) {
                strays.put(path, "is neither named " + LAYOUT + " nor the target of a $ref; rename or remove it");
            } else if (LIKE_A_POLICY.matcher(path).matches()) {
                strays.put(
                        path,
                        "is the policy of no contract: a policy is <version>.yaml beside its <version>" + SUFFIX
                                + "; rename or remove it");
            }
        }
    }

    /** Null for a path that is not that of a contract's schema. */
    static @Nullable ContractId idOf(String path) {
        Matcher contract = CONTRACT.matcher(path);
        return contract.matches() ? new ContractId(contract.group(1), contract.group(2)) : null;
    }

    static String policyOf(String schemaPath) {
        return schemaPath.substring(0, schemaPath.length() - SUFFIX.length()) + PolicyReader.SUFFIX;
    }

    Collection<ContractId> ids() {
        return contracts.values();
    }

    /** @throws BrokenContractsException naming everything that is wrong */
    List<Contract> loadAll() {
        contracts.forEach((path, id) -> loader.add(id, path));
        strays.forEach(loader::fault);
        if (contracts.isEmpty()) {
            loader.fault(sources.name(), "holds no contract; each goes in " + LAYOUT);
        }
        return loader.finish();
    }

    /** Null if it is broken or gone, or if a stray file may have been meant for it. */
    @Nullable
    Contract loadAlone(ContractId wanted) {
        if (!contracts.containsValue(wanted)
                || strays.keySet().stream().anyMatch(path -> path.startsWith(wanted.name()))) {
            return null;
        }
        ContractLoader alone = new ContractLoader(sources);
        contracts.forEach((path, id) -> {
            if (ContractLoader.topicOf(id).equals(ContractLoader.topicOf(wanted))) {
                alone.add(id, path);
            }
        });
        try {
            return alone.finish().get(0);
        } catch (BrokenContractsException e) {
            return null;
        }
    }

    private boolean isSchemaAtTop(String path) {
        JsonNode json =
                path.endsWith(".json") && !path.contains("/") ? loader.library().peek(path) : null;
        return json != null && (json.has("properties") || (json.has("$schema") && json.has("type")));
    }
}
