package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.notation.LooseText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item of the original's list, with the key that it stood under where the list was written as an object. */
record Item(JsonNode value, String pointer, @Nullable String key) {
    /** Null where the source is no kind of list. */
    static @Nullable List<Item> allOf(Source source, Target target) {
        JsonNode value = source.value();
        List<Item> items = new ArrayList<>();
        if (value.isArray()) {
            value.forEach(item -> items.add(new Item(item, source.pointer() + "/" + items.size(), null)));
        } else if (value.isTextual()
                && LooseText.of(value.textValue()) instanceof LooseText text
                && !text.isNothing()
                && (value instanceof LooseText || target.value().size() > 1)) {
            text.items().forEach(item -> items.add(new Item(item, source.pointer(), null)));
        } else if (value.isObject() && value.size() > 1 && value.has("")) {
            // What has no label is gathered in one place, so the order of the lines is no longer known.
            return null;
        } else if (value.isObject() && !value.isEmpty()) {
            for (var entry : value.properties()) {
                String pointer = JsonValues.pointer(source.pointer(), entry.getKey());
                JsonNode group = entry.getValue();
                boolean grouped = group.isArray()
                        && (value.size() != target.value().size()
                                || group.path(0).isObject());
                for (int i = 0; i < (grouped ? group.size() : 1); i++) {
                    items.add(new Item(
                            grouped ? group.get(i) : group, grouped ? pointer + "/" + i : pointer, entry.getKey()));
                }
            }
        } else if (!(value instanceof LooseText text
                && text.isNothing()
                && target.value().isEmpty())) {
            return null;
        }
        return target.value().path(0).isTextual() ? withLabels(items, target.path()) : items;
    }

    /**
     * The items of a list of texts, where "Speed: high" is one text and not a key with a value. A key that all items
     * have, as in {@code [{"name": "a"}, {"name": "b"}]}, only names them, and one that counts them may go too.
     */
    private static List<Item> withLabels(List<Item> items, FieldPath list) {
        if (items.size() > 1
                && items.stream().map(Item::label).distinct().count() == 1
                && !items.get(0).isWorded(list)) {
            return items;
        }
        List<Item> texts = new ArrayList<>();
        for (Item item : items) {
            String label = item.label();
            JsonNode text = item.key() == null && label != null ? item.value().path(label) : item.value();
            if (label == null
                    || !text.isValueNode()
                    || (items.size() == 1 && !(text instanceof LooseText))
                    || FieldPath.isOrdinal(label, texts.size(), false)
                    || FieldPath.isOrdinal(label, texts.size(), true)) {
                texts.add(item);
            } else {
                texts.add(new Item(
                        LooseText.of(label.isEmpty() ? text.asText() : label + ": " + text.asText()),
                        item.pointer(),
                        null));
            }
        }
        return texts;
    }

    private boolean isWorded(FieldPath list) {
        String label = label();
        return key == null && label != null && list.isWordedBy(label, value.path(label));
    }

    /** The key that it stood under, or its only one. */
    private @Nullable String label() {
        return key == null && value.isObject() && value.size() == 1
                ? value.fieldNames().next()
                : key;
    }
}
