package dev.sluice.engine.contract;

import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The files under a directory, as they were listed when this was made. */
public final class ContractDirectory implements SchemaSources {
    private final Path directory;
    private final Set<String> paths = new TreeSet<>();

    /** Lists the directory.
     *
     * @throws BrokenContractsException if it cannot be listed */
    public ContractDirectory(Path directory) {
        if (!Files.isDirectory(directory)) {
            String cause = Files.exists(directory) ? "is not a directory" : "no such directory";
            throw new BrokenContractsException(
                    List.of(directory + ": " + cause + "; contracts go in " + ContractLayout.LAYOUT));
        }
        this.directory = directory;
        list(directory, "", new HashSet<>());
    }

    @Override
    public String name() {
        return directory.toString();
    }

    @Override
    public Set<String> paths() {
        return paths;
    }

    @Override
    public byte[] read(String path) throws IOException {
        return Files.readAllBytes(directory.resolve(path));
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
            throw new BrokenContractsException(List.of(folder + ": cannot be read: " + e));
        }
    }
}
