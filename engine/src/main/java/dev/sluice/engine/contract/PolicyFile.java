package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.json.WrittenNumber;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A policy's YAML as JSON, with the line of each value. Bare words are typed as JSON would type them, so {@code no},
 * {@code 010} and dates stay text, and {@code 1.10} keeps its zero.
 */
final class PolicyFile {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d{1,4})?");

    /** Aliases can multiply a document, or make it endless. */
    private static final int MAX_DEPTH = 32;

    private static final int MAX_VALUES = 100_000;

    private final String path;
    private final List<String> faults;
    private final Map<String, Integer> lines = new HashMap<>();

    /** Adds to {@code faults} whatever is wrong. */
    PolicyFile(String path, List<String> faults) {
        this.path = path;
        this.faults = faults;
    }

    /** Null if the text is not YAML. */
    @Nullable
    JsonNode read(String text) {
        if (text.isBlank()) {
            // It may be a file that is being written, and taking it for no policy would let everything pass.
            fault("", "the file is empty; remove it, or write {} for no policy");
            return null;
        }
        try {
            LoaderOptions options = new LoaderOptions();
            Node root = new Composer(new TagWatch(text, options), new Resolver(), options).getSingleNode();
            return root == null ? JsonNodeFactory.instance.objectNode() : convert(root, "");
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : e.getContext() + ", ";
            fault(
                    e.getProblemMark().getLine() + 1,
                    "not valid YAML: " + context + e.getProblem()
                            + " (put an expression in single quotes if it has ': ' or starts with a sign)");
        } catch (YAMLException e) {
            fault("", "not valid YAML: " + e.getMessage());
        }
        return null;
    }

    /** At the line of the value, or of the nearest one around it. */
    void fault(String pointer, String message) {
        String place = pointer;
        while (!place.isEmpty() && !lines.containsKey(place)) {
            place = place.substring(0, place.lastIndexOf('/'));
        }
        fault(lines.getOrDefault(place, 1), message);
    }

    private void fault(int line, String message) {
        faults.add(path + ":" + line + ": " + message);
    }

    private JsonNode convert(Node node, String pointer) {
        lines.putIfAbsent(pointer, lineOf(node));
        if (lines.size() > MAX_VALUES || pointer.split("/", -1).length > MAX_DEPTH) {
            throw new YAMLException("it has over " + MAX_VALUES + " values, or an alias that holds itself");
        } else if (node instanceof ScalarNode scalar) {
            return scalar.isPlain() ? typed(scalar.getValue()) : TextNode.valueOf(scalar.getValue());
        } else if (node instanceof SequenceNode sequence) {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            sequence.getValue().forEach(item -> list.add(convert(item, pointer + "/" + list.size())));
            return list;
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (NodeTuple member : ((MappingNode) node).getValue()) {
            if (!(member.getKeyNode() instanceof ScalarNode key)) {
                fault(lineOf(member.getKeyNode()), "a key must be text");
                continue;
            }
            String place = JsonValues.pointer(pointer, key.getValue());
            Integer first = lines.putIfAbsent(place, lineOf(key));
            if (first != null) {
                fault(lineOf(key), key.getValue() + " is given twice; the first is on line " + first);
            } else {
                object.set(key.getValue(), convert(member.getValueNode(), place));
            }
        }
        return object;
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    private static JsonNode typed(String word) {
        return switch (word) {
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            case "", "~", "null", "Null", "NULL" -> NullNode.instance;
            default -> NUMBER.matcher(word).matches() ? new WrittenNumber(word) : TextNode.valueOf(word);
        };
    }

    /** YAML takes the {@code !} of {@code ! payload.done} for a tag and drops it, which would turn a rule round. */
    private final class TagWatch extends ParserImpl {
        TagWatch(String text, LoaderOptions options) {
            super(new StreamReader(text), options);
        }

        @Override
        public Event getEvent() {
            Event event = super.getEvent();
            if (event instanceof ScalarEvent scalar && scalar.getTag() != null) {
                fault(
                        event.getStartMark().getLine() + 1,
                        "YAML takes a leading ! for a tag; put the value in single quotes");
            }
            return event;
        }
    }
}
