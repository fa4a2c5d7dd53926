package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.Shape;
import dev.sluice.engine.notation.Caveats;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Other ways to lay out the same values. Undoing one gives a further reading, in which each value keeps its label. */
enum Layout {
    /** {@code [{"name": "a", "value": 1}]}, {@code [["a", 1]]} or {@code [{"a": 1}]} for {@code {"a": 1}}. */
    PAIRS {
        @Override
        JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields) {
            if (!value.isArray() || wants(shape, JsonNodeType.ARRAY)) {
                return value;
            }
            ObjectNode object = NODES.objectNode();
            for (JsonNode pair : value) {
                List<JsonNode> parts = pair.valueStream().toList();
                if (pair.isObject() && parts.size() == 1) {
                    object.set(pair.fieldNames().next(), parts.get(0));
                } else if (parts.size() == 2 && parts.get(0).isTextual() && hasIdleKeys(pair, value.get(0))) {
                    object.set(parts.get(0).textValue(), parts.get(1));
                }
            }
            boolean namesFields = object.propertyStream().anyMatch(pair -> fields.contains(Names.fold(pair.getKey())));
            boolean isMap = !object.isEmpty()
                    && wants(shape, JsonNodeType.OBJECT)
                    && shape.declared().isEmpty();
            return object.size() == value.size() && (namesFields || isMap) ? object : value;
        }
    },

    /** {@code {"a": [1, 2], "b": [3, 4]}} for a list of two objects. */
    COLUMNS {
        @Override
        JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields) {
            if (value.size() == 1 && value.path(0).isObject()) {
                // Rules have put the object in a list, since the contract wants one.
                JsonNode list = undoHere(value.get(0), shape.item(0), fields);
                return list.isArray() ? list : value;
            }
            List<Map.Entry<String, JsonNode>> columns = value.propertyStream()
                    .filter(member -> isRow(member.getValue()) && !declaresList(shape, member.getKey()))
                    .toList();
            int size = columns.isEmpty() ? 0 : columns.get(0).getValue().size();
            if (columns.size() < 2
                    || value.has("")
                    || columns.stream().anyMatch(c -> c.getValue().size() != size)) {
                return value;
            }
            ArrayNode list = NODES.arrayNode();
            for (int i = 0; i < size; i++) {
                ObjectNode item = list.addObject();
                for (Map.Entry<String, JsonNode> column : columns) {
                    item.set(column.getKey(), column.getValue().get(i));
                }
            }
            return inPlaceOf(columns.stream().map(Map.Entry::getKey).toList(), value, list);
        }
    },

    /** {@code {"columns": ["a", "b"], "rows": [[1, 3], [2, 4]]}} for the same. */
    ROWS {
        @Override
        JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields) {
            String header = Names.words("columns headers header fields").stream()
                    .filter(name -> isRow(value.path(name)) && !declaresList(shape, name))
                    .findFirst()
                    .orElse("");
            JsonNode names = value.path(header);
            String body = value.has("rows") ? "rows" : "data";
            if (value.has("") || !isRow(names) || !value.path(body).isArray()) {
                return value;
            }
            ArrayNode list = NODES.arrayNode();
            for (JsonNode row : value.get(body)) {
                ObjectNode item = list.addObject();
                for (int i = 0; row.has(i) && names.has(i); i++) {
                    item.set(names.get(i).asText(), row.get(i));
                }
                if (item.size() != row.size() || item.size() != names.size()) {
                    return value;
                }
            }
            return inPlaceOf(List.of(header, body), value, list);
        }
    },

    /** {@code {"tag1": "a", "tag2": "b"}}, or the sections "Issue 1" and "Issue 2", among other fields. */
    NUMBERED {
        @Override
        JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields) {
            ObjectNode object = NODES.objectNode();
            ArrayNode list = NODES.arrayNode();
            String stem = null;
            String heading = null;
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                String key = member.getKey();
                String own = String.join(" ", Names.words(key));
                if (FieldPath.isOrdinal(key, list.size(), false)
                        && shape.spellingsOf(key).isEmpty()
                        && (stem == null || stem.equals(own))) {
                    stem = own;
                    list.add(member.getValue());
                    continue;
                } else if (stem == null) {
                    heading = member.getValue() instanceof LooseText text
                                    && text.textValue().isEmpty()
                            ? key
                            : null;
                }
                object.set(key, member.getValue());
            }
            if (stem == null || object.has(stem)) {
                return value;
            }
            return object.set(
                    heading != null && Names.fold(heading).startsWith(Names.fold(stem)) ? heading : stem, list);
        }
    },

    /** An object or a list written as a string. */
    ENCODED {
        @Override
        JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields) {
            if (!value.isTextual()
                    || !(value.textValue().startsWith("{") || value.textValue().startsWith("["))) {
                return value;
            }
            boolean wantsText = shape.allows(JsonNodeType.STRING) && !shape.allows(JsonNodeType.OBJECT);
            Reading reading = Reader.readWhole(value.textValue(), true);
            return reading.isSound() && !wantsText ? reading.value() : value;
        }
    };

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** The value itself where it does not have this layout. {@code fields} are the contract's names, folded. */
    abstract JsonNode undoHere(JsonNode value, Shape shape, Set<String> fields);

    JsonNode undo(JsonNode value, Shape shape, Set<String> fields) {
        JsonNode undone = undoHere(value, shape, fields);
        if (!undone.equals(value) || !value.isContainerNode()) {
            return undone;
        } else if (value.isArray()) {
            ArrayNode list = NODES.arrayNode();
            value.forEach(item -> list.add(undo(item, shape.item(list.size()), fields)));
            return list;
        }
        ObjectNode object = NODES.objectNode();
        value.forEachEntry((name, member) -> object.set(name, undo(member, shape.property(name), fields)));
        return object;
    }

    /** Whether the keys of a pair say nothing of their own: they are those of the first pair, and qualify nothing. */
    private static boolean hasIdleKeys(JsonNode pair, JsonNode first) {
        List<String> keys = pair.propertyStream().map(Map.Entry::getKey).toList();
        return keys.equals(first.propertyStream().map(Map.Entry::getKey).toList())
                && keys.stream().noneMatch(Caveats::appearInName);
    }

    private static boolean wants(Shape shape, JsonNodeType type) {
        return shape.allows(type) && shape.allows(JsonNodeType.ARRAY) != shape.allows(JsonNodeType.OBJECT);
    }

    private static boolean declaresList(Shape shape, String key) {
        return shape.spellingsOf(key).stream()
                        .anyMatch(name -> shape.property(name).allows(JsonNodeType.ARRAY))
                || shape.branches().stream().anyMatch(branch -> declaresList(branch, key));
    }

    private static boolean isRow(JsonNode value) {
        return value.isArray() && !value.isEmpty() && value.valueStream().allMatch(JsonNode::isValueNode);
    }

    /** The object with the list, under no name, for the members that it was made of. */
    private static JsonNode inPlaceOf(List<String> members, JsonNode object, ArrayNode list) {
        ObjectNode rest = NODES.objectNode();
        object.forEachEntry(rest::set);
        rest.remove(members);
        return rest.isEmpty() ? list : rest.set("", list);
    }
}
