package dev.sluice.engine.schema;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The official meta-schemas of the supported drafts, from the copies that ship inside the validator's jar. */
public final class MetaSchemas implements SchemaSources {
    private static final Set<String> PATHS = listPaths();
    private static final SchemaLibrary LIBRARY = new SchemaLibrary(new MetaSchemas());

    private MetaSchemas() {}

    public static synchronized Subschema of(Draft draft) {
        return Objects.requireNonNull(LIBRARY.load(draft.metaSchemaPath())).root();
    }

    /** The path of the meta-schema that a URI names, if it names one. */
    static @Nullable String pathOf(URI uri) {
        return "json-schema.org".equals(uri.getHost())
                        && PATHS.contains(uri.getPath().replaceFirst("/", ""))
                ? uri.getPath().substring(1)
                : null;
    }

    private static Set<String> listPaths() {
        Set<String> paths = new HashSet<>();
        for (Draft draft : Draft.values()) {
            paths.add(draft.metaSchemaPath());
        }
        for (String vocabulary : Set.of("core", "applicator", "validation", "meta-data", "content")) {
            paths.add("draft/2019-09/meta/" + vocabulary);
            paths.add("draft/2020-12/meta/" + vocabulary);
        }
        paths.addAll(Set.of(
                "draft/2019-09/meta/format", "draft/2020-12/meta/format-annotation", "draft/2020-12/meta/unevaluated"));
        return Set.copyOf(paths);
    }

    static byte[] bytes(String path) throws IOException {
        try (InputStream in = MetaSchemas.class.getResourceAsStream("/" + path)) {
            return Objects.requireNonNull(in, path).readAllBytes();
        }
    }

    @Override
    public Set<String> paths() {
        return PATHS;
    }

    @Override
    public byte[] read(String path) throws IOException {
        return bytes(path);
    }
}
