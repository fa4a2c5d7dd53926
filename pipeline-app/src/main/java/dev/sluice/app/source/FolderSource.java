package dev.sluice.app.source;

import dev.sluice.engine.contract.ContractDirectory;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Contracts in a directory. */
record FolderSource(Path directory) implements ContractSource {
    @Override
    public SchemaSources read() {
        return new ContractDirectory(directory);
    }

    /** Also differs when what a link leads to does. */
    @Override
    public List<String> fingerprint() {
        try {
            return read().paths().stream()
                    .map(path -> path + " " + stamp(directory.resolve(path)))
                    .toList();
        } catch (RuntimeException e) {
            return List.of(e.toString());
        }
    }

    @Override
    public long readAt() {
        return Long.MAX_VALUE;
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime() + " "
                    + Files.isReadable(file);
        } catch (IOException e) {
            return "gone";
        }
    }
}
