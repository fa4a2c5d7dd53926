package dev.sluice.engine.fit;

import dev.sluice.engine.json.JsonValues;
import org.jspecify.annotations.Nullable;

/** Where a value sits in the document. Its pointer is built only for the few places that change. */
record Place(@Nullable Place parent, @Nullable String key, int index, int depth) {
    static final Place ROOT = new Place(null, null, 0, 0);

    Place member(String name) {
        return new Place(this, name, 0, depth + 1);
    }

    Place item(int position) {
        return new Place(this, null, position, depth + 1);
    }

    String pointer() {
        return write(false);
    }

    /** The pointer with {@code *} for each position in a list, as a policy writes it. */
    String pattern() {
        return write(true);
    }

    private String write(boolean anyItem) {
        if (parent == null) {
            return "";
        }
        String above = parent.write(anyItem);
        return key != null ? JsonValues.pointer(above, key) : above + "/" + (anyItem ? "*" : String.valueOf(index));
    }
}
