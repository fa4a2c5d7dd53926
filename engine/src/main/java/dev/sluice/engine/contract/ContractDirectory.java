package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.schema.SchemaLibrary;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the contracts in a directory, and the files that were meant to be contracts but would be passed over. */
final class ContractDirectory implements SchemaSources {
    static final String SUFFIX = ".schema.json";

    private static final String LAYOUT = "<name>/<version>" + SUFFIX;
    private static final Pattern CONTRACT = Pattern.compile("([^/]+)/([^/]+)\\.schema\\.json");
    private static final Pattern NUMBERED = Pattern.compile("[vV]?\\d.*");
    private static final Pattern NEAR_MISS = Pattern.compile(
            "(?i)(.*/)?(v?\\d[\\d._-]*\\.jsonc?|([^/]*[._-])?schema\\.(json[c5]?|ya?ml|json\\.(txt|json))|[^/]*\\.schema)");

    private final Path directory;
    private final Set<String> paths = new TreeSet<>();
    private final ContractLoader loader = new ContractLoader(this);

    private ContractDirectory(Path directory) {
        this.directory = directory;
    }

    static List<Contract> load(Path directory) {
        if (!Files.isDirectory(directory)) {
            String cause = Files.exists(directory) ? "is not a directory" : "no such directory";
            throw new BrokenContractsException(List.of(directory + ": " + cause + "; contracts go in " + LAYOUT));
        }
        return new ContractDirectory(directory).load();
    }

    @Override
    public Set<String> paths() {
        return paths;
    }

    @Override
    public byte[] read(String path) throws IOException {
        return Files.readAllBytes(directory.resolve(path));
    }

    private List<Contract> load() {
        list(directory, "", new HashSet<>());
        SchemaLibrary library = loader.library();
        paths.stream().filter(CONTRACT.asMatchPredicate()).forEach(library::load);
        boolean found = false;
        for (String path : paths) {
            Matcher contract = CONTRACT.matcher(path);
            boolean shared = library.isReferenced(path);
            if (contract.matches()) {
                if (!shared || NUMBERED.matcher(contract.group(2)).matches()) {
                    loader.add(new ContractId(contract.group(1), contract.group(2)), path);
                    found = true;
                }
            } else if (!shared && (NEAR_MISS.matcher(path).matches() || isSchemaAtTop(path))) {
                loader.fault(path, "is neither named " + LAYOUT + " nor the target of a $ref; rename or remove it");
            }
        }
        if (!found) {
            loader.fault(directory.toString(), "holds no contract; each goes in " + LAYOUT);
        }
        return loader.finish();
    }

    private boolean isSchemaAtTop(String path) {
        JsonNode json =
                path.endsWith(".json") && !path.contains("/") ? loader.library().peek(path) : null;
        return json != null && (json.has("properties") || (json.has("$schema") && json.has("type")));
    }

    /** Follows links, and skips hidden entries: a mounted ConfigMap is links into a hidden folder. */
    private void list(Path folder, String prefix, Set<Path> ancestors) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            Path real = folder.toRealPath();
            if (!ancestors.add(real)) {
                return;
            }
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (name.startsWith(".") || name.equals("lost+found")) {
                    continue;
                }
                if (Files.isDirectory(entry)) {
                    list(entry, prefix + name + "/", ancestors);
                } else {
                    paths.add(prefix + name);
                }
            }
            ancestors.remove(real);
        } catch (IOException e) {
            loader.fault(folder.toString(), "cannot be read: " + e);
        }
    }
}
