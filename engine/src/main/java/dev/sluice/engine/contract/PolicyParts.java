package dev.sluice.engine.contract;

import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Set;
import java.util.TreeSet;

/** Finds the files that a policy leads to, by noting what is read while it loads. */
public final class PolicyParts implements SchemaSources {
    private final SchemaSources sources;
    private final Set<String> read = new TreeSet<>();

    private PolicyParts(SchemaSources sources) {
        this.sources = sources;
    }

    /** The paths of its converters, their imports and its prompt. */
    public static Set<String> of(SchemaSources sources, ContractId id, String policyPath) {
        PolicyParts parts = new PolicyParts(sources);
        var unused = new PolicyReader(parts, id, policyPath, new ArrayList<>()).read();
        parts.read.remove(policyPath);
        return parts.read;
    }

    @Override
    public Set<String> paths() {
        return sources.paths();
    }

    @Override
    public byte[] read(String path) throws IOException {
        read.add(path);
        return sources.read(path);
    }
}
