package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.notation.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A value of the original, and whether the reply has accounted for it and for its key. */
final class Source {
    /** Stands for the name of a value that was the key of its item. */
    static final String KEY_OF_ITEM = "(key)";

    private final JsonNode value;
    private final String pointer;
    private final FieldPath path;
    private final @Nullable Source parent;
    private final String key;
    private @Nullable List<Source> members;
    private boolean used;
    private boolean partlyUsed;
    private boolean keyUsed;
    private boolean declared;

    private Source(JsonNode value, String pointer, FieldPath path, @Nullable Source parent, String key) {
        this.value = value;
        this.pointer = pointer;
        this.path = path;
        this.parent = parent;
        this.key = key;
    }

    /** The document, or an item of a list: values never move out of one. */
    static Source item(JsonNode value, String pointer) {
        return new Source(value, pointer, FieldPath.ROOT, null, "");
    }

    /** The members of an object, or the only item of a list, which may stand for the list. */
    List<Source> members() {
        if (members == null) {
            members = new ArrayList<>();
            if (value.isArray() && value.size() == 1) {
                members.add(new Source(value.get(0), pointer + "/0", path, this, ""));
                members.get(0).declared = declared;
            }
            for (var member : value.properties()) {
                String name = member.getKey();
                members.add(
                        new Source(member.getValue(), JsonValues.pointer(pointer, name), path.then(name), this, name));
            }
        }
        return members;
    }

    boolean isFree() {
        for (Source source = this; source != null; source = source.parent) {
            if (source.used) {
                return false;
            }
        }
        return !partlyUsed;
    }

    void use() {
        used = true;
        for (Source above = parent; above != null; above = above.parent) {
            above.partlyUsed = true;
        }
    }

    boolean isUsed() {
        return used;
    }

    void useKey() {
        keyUsed = true;
    }

    boolean isKeyUsed() {
        return keyUsed;
    }

    /** Marks that it stands where the schema has a field. */
    void declare() {
        declared = true;
        keyUsed = true;
    }

    boolean isDeclared() {
        return declared;
    }

    /** Whether the key stands over everything in its item, as in {@code {"delete_user": {...}}}. */
    boolean headsItem() {
        return parent == null || (parent.value.size() == 1 && parent.headsItem());
    }

    /** Whether the field's name has one unit, and the original gives another beside or after the value. */
    boolean isInOtherUnitThan(FieldPath field) {
        List<Unit> named = field.units();
        if (named.isEmpty()) {
            return false;
        }
        List<String> words = new ArrayList<>(Names.words(value.asText()));
        if (parent != null) {
            parent.value.forEach(sibling -> words.add(sibling.asText().toLowerCase(Locale.ROOT)));
        }
        List<Unit> given = Unit.among(words);
        return named.stream().anyMatch(unit -> unit.clashesWith(given));
    }

    /** Whether the key is a phrase that ends its object, and so is no title of what follows. */
    boolean isLastPhrase() {
        return key.contains(" ")
                && !declared
                && parent != null
                && equals(parent.members().get(parent.members().size() - 1));
    }

    /** Whether this is a line of text that only looks like a key with a value, as "Warning: hot" does. */
    boolean spellsWithKey(JsonNode text) {
        return value instanceof LooseText && !keyUsed && (key + ": " + value.textValue()).equals(text.textValue());
    }

    JsonNode value() {
        return value;
    }

    String pointer() {
        return pointer;
    }

    FieldPath path() {
        return path;
    }

    @Nullable
    Source parent() {
        return parent;
    }

    String key() {
        return key;
    }
}
