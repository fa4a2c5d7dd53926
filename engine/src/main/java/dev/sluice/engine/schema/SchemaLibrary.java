package dev.sluice.engine.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.regex.Regex;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads schema files, each once, and links their references. Nothing is ever fetched. For one thread at a time. */
public final class SchemaLibrary {
    private static final String SCHEME = "contract";

    private final SchemaSources sources;
    private final Map<String, SchemaFile> files = new HashMap<>();
    private final Map<String, String> unreadable = new HashMap<>();
    private final Map<String, Regex> patterns = new ConcurrentHashMap<>();
    private final Set<SchemaFile> used = new LinkedHashSet<>();
    private final Set<String> faults = new LinkedHashSet<>();
    private final Set<String> referencedPaths = new HashSet<>();
    private final Deque<SchemaFile> toLink = new ArrayDeque<>();
    private final Set<Subschema> visited = new HashSet<>();
    private @Nullable Map<URI, List<String>> pathsById;

    public SchemaLibrary(SchemaSources sources) {
        this.sources = sources;
    }

    /** Reads and links a file and all that it leads to. Null if it is not JSON; {@link #faults} then says why. */
    public @Nullable SchemaFile load(String path) {
        SchemaFile file = use(path);
        List<Subschema> referrers = new ArrayList<>();
        while (!toLink.isEmpty()) {
            Deque<Subschema> unlinked = toLink.pop().unlinked;
            while (!unlinked.isEmpty()) {
                Subschema place = unlinked.pop();
                link(place);
                if (place.referenced != null || place.dynamicFallback != null) {
                    referrers.add(place);
                }
            }
        }
        referrers.forEach(place -> findCycles(place, new HashSet<>()));
        if (file != null && file.reaches(Set.of("$dynamicRef", "$recursiveRef"))) {
            findDynamicCycle(file);
        }
        return file;
    }

    /** The files that were loaded, or that those lead to. */
    public List<SchemaFile> usedFiles() {
        return List.copyOf(used);
    }

    /** What kept files from being read. Each file that was read has {@linkplain SchemaFile#faults its own}. */
    public List<String> faults() {
        return List.copyOf(faults);
    }

    /** Whether a reference in another file leads to this one. */
    public boolean isReferenced(String path) {
        return referencedPaths.contains(path);
    }

    /** A file's JSON, for a look that does not make its faults count. */
    public @Nullable JsonNode peek(String path) {
        SchemaFile file = read(path);
        return file == null ? null : file.root().json();
    }

    private @Nullable SchemaFile use(String path) {
        SchemaFile file = read(path);
        if (file == null) {
            faults.add(Objects.requireNonNull(unreadable.get(path)));
        } else {
            used.add(file);
            toLink.add(file);
        }
        return file;
    }

    private @Nullable SchemaFile read(String path) {
        if (!files.containsKey(path) && !unreadable.containsKey(path)) {
            try {
                byte[] bytes = sources.paths().contains(path) ? sources.read(path) : MetaSchemas.bytes(path);
                String encoded = URLEncoder.encode(path, StandardCharsets.UTF_8);
                URI uri = URI.create(SCHEME + ":/" + encoded.replace("%2F", "/").replace("+", "%20"));
                files.put(path, new SchemaFile(path, uri, SchemaReader.read(path, bytes), patterns));
            } catch (IOException e) {
                String message = String.valueOf(e.getMessage());
                unreadable.put(path, message.startsWith(path + ":") ? message : path + ": cannot be read: " + e);
            }
        }
        return files.get(path);
    }

    private void link(Subschema place) {
        place.referenced = follow(place, "$ref");
        if (place.referenced != null) {
            place.inPlace.add(place.referenced);
        }
        String keyword = place.draft() == Draft.DRAFT_2020_12 ? "$dynamicRef" : "$recursiveRef";
        Subschema fallback = follow(place, keyword);
        if (fallback != null) {
            String reference = place.json().path(keyword).asText();
            String anchor = reference.substring(reference.indexOf('#') + 1);
            place.dynamicFallback = fallback;
            if (fallback.equals(fallback.resource.dynamicAnchors.get(anchor))) {
                place.dynamicAnchor = anchor;
            } else {
                place.inPlace.add(fallback);
            }
        }
    }

    private @Nullable Subschema follow(Subschema place, String keyword) {
        String reference = place.json().path(keyword).textValue();
        if (reference == null || !place.enforces(keyword)) {
            return null;
        }
        try {
            int hash = (reference + "#").indexOf('#');
            Subschema root = resourceRoot(place, reference.substring(0, hash));
            return root == null ? null : within(root, reference.substring(Math.min(hash + 1, reference.length())));
        } catch (IllegalArgumentException e) {
            place.file.fault(place.pointer + "/" + keyword, "cannot follow " + reference + ": " + e.getMessage());
            return null;
        }
    }

    private Subschema within(Subschema root, String encodedFragment) {
        String fragment = URLDecoder.decode(
                encodedFragment.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
        Subschema target = fragment.isEmpty() || fragment.startsWith("/")
                ? root.file.at(root.pointer + fragment, root)
                : root.resource.anchors.get(fragment);
        if (target == null) {
            throw new IllegalArgumentException(root.file.path() + " has no schema at #" + fragment);
        }
        toLink.add(root.file);
        return target;
    }

    /** Null if the reference leads to a file that is not JSON, which is a fault of that file alone. */
    private @Nullable Subschema resourceRoot(Subschema place, String address) {
        URI uri = Resource.resolve(place.resource.uri, address);
        SchemaFile file = place.file;
        Resource resource = address.isEmpty() ? place.resource : file.resources.get(uri);
        if (resource == null) {
            String path = pathOf(place, address, uri);
            if (!path.equals(file.path())) {
                referencedPaths.add(path);
                if (sources.paths().contains(path)) {
                    file.links.put(address, path);
                }
            }
            file = use(path);
            if (file == null) {
                return null;
            }
            place.file.referencedFiles.add(file);
            resource = file.resources.get(uri);
        }
        return file.places.get(resource == null ? "" : resource.pointer);
    }

    /** A relative address means the file beside this one, even where an {@code $id} gives it a base on the web. */
    private String pathOf(Subschema place, String address, URI uri) {
        for (URI candidate : List.of(uri, Resource.resolve(place.file.uri, address))) {
            if (SCHEME.equals(candidate.getScheme()) && candidate.getAuthority() == null && !candidate.isOpaque()) {
                String path = candidate.getPath().replaceFirst("/", "");
                if (sources.paths().contains(path)) {
                    return path;
                }
            }
        }
        String metaSchema = MetaSchemas.pathOf(uri);
        List<String> paths =
                metaSchema != null ? List.of(metaSchema) : pathsById().getOrDefault(uri, List.of());
        if (paths.size() == 1) {
            return paths.get(0);
        }
        throw new IllegalArgumentException(
                paths.isEmpty()
                        ? "no file in the contracts directory has that path or $id, and nothing is fetched from elsewhere"
                        : "it is the $id of several files: " + String.join(", ", paths));
    }

    private Map<URI, List<String>> pathsById() {
        if (pathsById == null) {
            Map<URI, List<String>> found = new HashMap<>();
            for (String path : sources.paths()) {
                SchemaFile file = path.endsWith(".json") ? read(path) : null;
                for (URI id : file == null ? Set.<URI>of() : file.resources.keySet()) {
                    found.computeIfAbsent(id, unused -> new ArrayList<>()).add(path);
                }
            }
            pathsById = found;
        }
        return pathsById;
    }

    /** It is a fault of the root's file, since from another root the same reference may lead elsewhere. */
    private static void findDynamicCycle(SchemaFile file) {
        Subschema referrer = DynamicCycles.from(file.root());
        if (referrer != null) {
            file.fault(
                    "",
                    "the dynamic reference at " + referrer.location()
                            + " leads back there without entering a field or an item");
        }
    }

    private void findCycles(Subschema place, Set<Subschema> trail) {
        if (trail.contains(place)) {
            place.file.fault(place.pointer, "references lead back here without entering a field or an item");
        } else if (visited.add(place)) {
            trail.add(place);
            place.inPlace.forEach(next -> findCycles(next, trail));
            trail.remove(place);
        }
    }
}
