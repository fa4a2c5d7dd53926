package dev.sluice.engine.schema;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** A file's root or a subschema with an {@code $id}: the scope of anchors, and the base of references within it. */
final class Resource {
    /** The dynamic anchor that stands for {@code "$recursiveAnchor": true}. */
    static final String RECURSIVE_ANCHOR = "";

    final URI uri;
    final String pointer;
    final Map<String, Subschema> anchors = new HashMap<>();
    final Map<String, Subschema> dynamicAnchors = new HashMap<>();

    Resource(URI uri, String pointer) {
        this.uri = uri;
        this.pointer = pointer;
    }

    /** @throws IllegalArgumentException if the reference is not a URI */
    static URI resolve(URI base, String reference) {
        return reference.isEmpty() ? base : base.resolve(reference.replace(" ", "%20"));
    }
}
