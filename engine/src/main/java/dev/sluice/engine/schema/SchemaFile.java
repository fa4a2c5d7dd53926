package dev.sluice.engine.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.regex.Regex;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The index of one schema document: its subschemas, resources and patterns, and what is wrong with them. */
public final class SchemaFile {
    /** These keep subschemas for references, and apply none. */
    private static final Set<String> DEFINITIONS = Set.of("$defs", "definitions");

    final URI uri;
    final Map<String, Subschema> places = new HashMap<>();
    final Map<URI, Resource> resources = new HashMap<>();
    final Set<SchemaFile> referencedFiles = new HashSet<>();
    final Map<String, String> links = new TreeMap<>();
    final Deque<Subschema> unlinked = new ArrayDeque<>();
    final Set<String> faults = new LinkedHashSet<>();

    private final String path;
    private final Map<String, Regex> patterns;
    private final IdentityHashMap<JsonNode, Subschema> byJson = new IdentityHashMap<>();
    private final Set<String> keywords = new HashSet<>();
    private final List<Subschema> tops = new ArrayList<>();

    SchemaFile(String path, URI uri, JsonNode json, Map<String, Regex> patterns) {
        this.path = path;
        this.uri = uri;
        this.patterns = patterns;
        Resource resource = new Resource(uri, "");
        resources.put(uri, resource);
        tops.add(0, index("", json, Draft.DRAFT_2020_12, resource));
    }

    String path() {
        return path;
    }

    public Subschema root() {
        return tops.get(0);
    }

    /** The root, and the subschemas that its meta-schema does not reach, which need a check of their own. */
    public List<Subschema> tops() {
        return List.copyOf(tops);
    }

    /** The other files that its references name: the path of each, by the address as it is written. */
    public Map<String, String> links() {
        return Collections.unmodifiableMap(links);
    }

    public List<String> faults() {
        return List.copyOf(faults);
    }

    /** The place of one of this file's object nodes. */
    public Subschema placeOf(JsonNode json) {
        return Objects.requireNonNull(byJson.get(json));
    }

    public Regex pattern(String source) {
        return patterns.computeIfAbsent(source, Regex::new);
    }

    /** Whether this file, or one that it leads to, enforces any of the keywords. */
    public boolean reaches(Set<String> wanted) {
        Set<SchemaFile> seen = new HashSet<>(Set.of(this));
        Deque<SchemaFile> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            SchemaFile file = pending.pop();
            if (wanted.stream().anyMatch(file.keywords::contains)) {
                return true;
            }
            file.referencedFiles.stream().filter(seen::add).forEach(pending::add);
        }
        return false;
    }

    /** The subschema at a pointer, which is indexed now if no known keyword leads to it. */
    @Nullable
    Subschema at(String pointer, Subschema enclosing) {
        Subschema place = places.get(pointer);
        JsonNode json = root().json().at(pointer);
        if (place == null && (json.isObject() || json.isBoolean())) {
            place = index(pointer, json, enclosing.draft(), enclosing.resource);
            tops.add(place);
        }
        return place;
    }

    void fault(String pointer, String message) {
        faults.add(path + "#" + pointer + ": " + message);
    }

    private Subschema index(String pointer, JsonNode json, Draft outerDraft, Resource outer) {
        Subschema known = places.get(pointer);
        if (known != null) {
            return known;
        }
        Draft draft = draftOf(pointer, json, outerDraft);
        String id = draft == Draft.DRAFT_07 && json.has("$ref") ? "" : text(json, "$id");
        int hash = (id + "#").indexOf('#');
        Resource resource = hash == 0 ? outer : declare(pointer, id.substring(0, hash), outer);
        Subschema place = new Subschema(this, pointer, json, draft, resource);
        places.put(pointer, place);
        byJson.put(json, place);
        unlinked.add(place);
        nameAnchors(place, id.substring(Math.min(hash + 1, id.length())));
        for (Map.Entry<String, JsonNode> keyword : json.properties()) {
            indexKeyword(place, keyword.getKey(), keyword.getValue());
        }
        return place;
    }

    private Draft draftOf(String pointer, JsonNode json, Draft inherited) {
        String uri = text(json, "$schema");
        Draft draft = uri.isEmpty() ? inherited : Draft.named(uri);
        if (draft == null) {
            fault(pointer + "/$schema", "the dialect " + uri + " is not supported; use draft-07, 2019-09 or 2020-12");
            return inherited;
        }
        return draft;
    }

    private Resource declare(String pointer, String id, Resource outer) {
        try {
            Resource resource = new Resource(Resource.resolve(outer.uri, id), pointer);
            Resource earlier = resources.put(resource.uri, resource);
            if (pointer.isEmpty()) {
                resources.put(uri, resource);
            } else if (earlier != null && differs(earlier.pointer, pointer)) {
                fault(pointer + "/$id", id + " is also the $id of #" + earlier.pointer);
            }
            return resource;
        } catch (IllegalArgumentException e) {
            fault(pointer + "/$id", id + " is not a URI");
            return outer;
        }
    }

    /** Generators repeat a subschema, {@code $id} and all, wherever it is used; that is no conflict. */
    private boolean differs(String pointer, String otherPointer) {
        JsonNode root = Objects.requireNonNull(places.get("")).json();
        return !root.at(pointer).equals(root.at(otherPointer));
    }

    private void nameAnchors(Subschema place, String idFragment) {
        JsonNode json = place.json();
        String dynamic = place.draft() == Draft.DRAFT_2020_12 ? text(json, "$dynamicAnchor") : "";
        for (String anchor : List.of(idFragment, text(json, "$anchor"), dynamic)) {
            Subschema earlier = anchor.isEmpty() ? null : place.resource.anchors.put(anchor, place);
            if (earlier != null && !earlier.json().equals(json)) {
                fault(place.pointer, "the anchor " + anchor + " is also at #" + earlier.pointer);
            }
        }
        if (!dynamic.isEmpty()) {
            place.resource.dynamicAnchors.put(dynamic, place);
        }
        if (json.path("$recursiveAnchor").booleanValue() && place.resource.pointer.equals(place.pointer)) {
            place.resource.dynamicAnchors.put(Resource.RECURSIVE_ANCHOR, place);
        }
    }

    private void indexKeyword(Subschema place, String keyword, JsonNode value) {
        if (place.enforces(keyword)) {
            keywords.add(keyword);
        } else if (!DEFINITIONS.contains(keyword)) {
            return;
        }
        String pointer = place.pointer + "/" + keyword;
        if (keyword.equals("pattern") && value.isTextual()) {
            checkPattern(pointer, value.textValue());
        } else if (DEFINITIONS.contains(keyword) || Applicators.namesItsSubschemas(keyword)) {
            for (Map.Entry<String, JsonNode> named : value.properties()) {
                String namedPointer = JsonValues.pointer(pointer, named.getKey());
                if (keyword.equals("patternProperties")) {
                    checkPattern(namedPointer, named.getKey());
                }
                indexChild(place, keyword, namedPointer, named.getValue());
            }
        } else if (Applicators.includes(keyword)) {
            indexChild(place, keyword, pointer, value);
            for (int i = 0; value.isArray() && i < value.size(); i++) {
                indexChild(place, keyword, pointer + "/" + i, value.get(i));
            }
        }
    }

    private void indexChild(Subschema parent, String keyword, String pointer, JsonNode json) {
        if (json.isObject() || json.isBoolean()) {
            Subschema child = index(pointer, json, parent.draft(), parent.resource);
            if (Applicators.IN_PLACE.contains(keyword)) {
                parent.inPlace.add(child);
            } else if (!DEFINITIONS.contains(keyword)) {
                parent.forMembers.add(child);
            }
            if (child.draft() != parent.draft() || (parent.draft() == Draft.DRAFT_07 && keyword.equals("$defs"))) {
                tops.add(child);
            }
        }
    }

    private void checkPattern(String pointer, String source) {
        try {
            pattern(source);
        } catch (IllegalArgumentException e) {
            fault(pointer, "the pattern " + source + " cannot be used: " + e.getMessage());
        }
    }

    private static String text(JsonNode json, String keyword) {
        return Objects.requireNonNullElse(json.path(keyword).textValue(), "");
    }
}
