package dev.sluice.engine.json;

import com.fasterxml.jackson.databind.JsonNode;

/** A JSON value, as a tree and as text. Numbers keep the digits that the model wrote. */
public final class Document {
    private final JsonNode tree;

    private Document(JsonNode tree) {
        this.tree = tree;
    }

    public static Document of(JsonNode tree) {
        return new Document(tree);
    }

    /** Shared, so callers must not change it. */
    public JsonNode tree() {
        return tree;
    }

    /** Strict JSON on one line, free of lone surrogates and so safe to encode as UTF-8. */
    public String json() {
        return tree.toString();
    }
}
