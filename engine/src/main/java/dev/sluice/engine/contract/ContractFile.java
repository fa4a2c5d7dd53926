package dev.sluice.engine.contract;

import dev.sluice.engine.schema.SchemaSources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Loads one schema file from anywhere, with the files that it refers to and the policy beside it. */
public final class ContractFile implements SchemaSources {
    private static final ContractId UNNAMED = new ContractId("file", "v0");

    private final Path file;
    private final Path root;
    private final String path;
    private final Set<String> paths = new Nearby();

    private ContractFile(Path given) {
        file = given.toAbsolutePath().normalize();
        Path folder = Objects.requireNonNull(file.getParent());
        root = Objects.requireNonNullElse(folder.getParent(), folder);
        String relative = relative(file);
        path = relative.endsWith(ContractLayout.SUFFIX) ? relative : relative + ContractLayout.SUFFIX;
    }

    /** Throws a {@link BrokenContractsException} naming everything that is wrong with it. */
    public static Contract load(Path file) {
        ContractFile sources = new ContractFile(file);
        ContractId id = sources.hasPolicy() ? ContractLayout.idOf(sources.path) : null;
        ContractLoader loader = new ContractLoader(sources);
        loader.add(Objects.requireNonNullElse(id, UNNAMED), sources.path);
        return loader.finish().get(0);
    }

    /** Whether the file is only a schema. One named as a version is a whole contract, with or without a policy. */
    public static boolean isBareSchema(Path file) {
        return !new ContractFile(file).hasPolicy()
                && !String.valueOf(file.getFileName()).matches("[vV]?\\d.*\\.schema\\.json");
    }

    private boolean hasPolicy() {
        return paths.contains(ContractLayout.policyOf(path));
    }

    @Override
    public Set<String> paths() {
        return paths;
    }

    @Override
    public byte[] read(String wanted) throws IOException {
        return Files.readAllBytes(wanted.equals(path) ? file : root.resolve(wanted));
    }

    private String relative(Path other) {
        return root.relativize(other).toString().replace(File.separatorChar, '/');
    }

    /** The file may lie in a home directory, so nothing is listed but its own folder, and that only when asked. */
    private final class Nearby extends AbstractSet<String> {
        @Override
        public boolean contains(Object wanted) {
            return path.equals(wanted)
                    || (wanted instanceof String name
                            && name.indexOf('\0') < 0
                            && root.resolve(name).normalize().startsWith(root)
                            && Files.isRegularFile(root.resolve(name)));
        }

        @Override
        public Iterator<String> iterator() {
            return siblings().iterator();
        }

        @Override
        public int size() {
            return siblings().size();
        }

        private List<String> siblings() {
            try (Stream<Path> entries = Files.list(file.getParent())) {
                return entries.filter(Files::isRegularFile)
                        .map(ContractFile.this::relative)
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
