package dev.sluice.engine.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One place in a schema file. It does not change once its file is linked. */
public final class Subschema {
    final SchemaFile file;
    final String pointer;
    final Resource resource;

    /** The subschemas that judge the same value as this one, among which a cycle would never end. */
    final List<Subschema> inPlace = new ArrayList<>(0);

    /** Those that judge its fields, their names or its items. */
    final List<Subschema> forMembers = new ArrayList<>(0);

    @Nullable
    Subschema referenced;

    @Nullable
    Subschema dynamicFallback;

    @Nullable
    String dynamicAnchor;

    private final JsonNode json;
    private final Draft draft;

    Subschema(SchemaFile file, String pointer, JsonNode json, Draft draft, Resource resource) {
        this.file = file;
        this.pointer = pointer;
        this.json = json;
        this.draft = draft;
        this.resource = resource;
    }

    public JsonNode json() {
        return json;
    }

    public Draft draft() {
        return draft;
    }

    public SchemaFile file() {
        return file;
    }

    public String location() {
        return file.path() + "#" + pointer;
    }

    /** Whether the keyword is written here and has effect: draft-07 ignores whatever stands beside a reference. */
    public boolean enforces(String keyword) {
        return json.has(keyword)
                && draft.enforces(keyword)
                && (draft != Draft.DRAFT_07 || keyword.equals("$ref") || !json.has("$ref"));
    }

    /** The subschema at these steps from here. Where there is none, one with missing JSON and so no rules. */
    public Subschema child(String... steps) {
        String path = pointer;
        for (String step : steps) {
            path = JsonValues.pointer(path, step);
        }
        Subschema child = file.places.get(path);
        return child != null ? child : new Subschema(file, path, json.path(-1), draft, resource);
    }

    /** The subschemas that a keyword such as {@code anyOf} lists; none if it has no effect here. */
    public List<Subschema> branches(String keyword) {
        List<Subschema> branches = new ArrayList<>();
        for (int i = 0; enforces(keyword) && i < json.path(keyword).size(); i++) {
            branches.add(child(keyword, Integer.toString(i)));
        }
        return branches;
    }

    public @Nullable Subschema referenced() {
        return referenced;
    }

    /** Where a dynamic or recursive reference leads, unless an enclosing resource {@linkplain #overrideOf takes it}. */
    public @Nullable Subschema dynamicFallback() {
        return dynamicFallback;
    }

    /** The subschema that this one's resource puts in the place of another's dynamic reference. */
    public @Nullable Subschema overrideOf(Subschema referrer) {
        return referrer.dynamicAnchor == null ? null : resource.dynamicAnchors.get(referrer.dynamicAnchor);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subschema place && file.equals(place.file) && pointer.equals(place.pointer);
    }

    @Override
    public int hashCode() {
        return file.hashCode() * 31 + pointer.hashCode();
    }
}
