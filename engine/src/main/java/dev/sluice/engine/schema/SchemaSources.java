package dev.sluice.engine.schema;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Schema documents by relative path, with {@code /} between folders. References reach these and nothing else. */
public interface SchemaSources {
    Set<String> paths();

    byte[] read(String path) throws IOException;

    static SchemaSources of(Map<String, byte[]> documents) {
        return new SchemaSources() {
            @Override
            public Set<String> paths() {
                return documents.keySet();
            }

            @Override
            public byte[] read(String path) {
                return Objects.requireNonNull(documents.get(path));
            }
        };
    }
}
