package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.StringReader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** YAML, with each scalar kept as the text that it was: YAML's own typing would make {@code 010} an eight. */
final class Yaml {
    private static final Pattern COMMENT = Pattern.compile("(?m)(?:^|\\s)#");

    private long hashesInValues;

    private Yaml() {}

    static JsonNode read(String text) {
        Node root;
        try {
            root = new org.yaml.snakeyaml.Yaml().compose(new StringReader(text));
        } catch (YAMLException e) {
            throw new Unreadable();
        }
        Yaml reader = new Yaml();
        JsonNode tree = reader.convert(root);
        // What YAML drops as a comment may be meant: "see ticket #12".
        Unreadable.unless(COMMENT.matcher(text).results().count() <= reader.hashesInValues);
        return tree;
    }

    private JsonNode convert(@Nullable Node node) {
        // An anchor would also be dropped, and its aliases can multiply a document without bound.
        if (node == null || node.getAnchor() != null) {
            throw new Unreadable();
        } else if (node instanceof ScalarNode scalar) {
            return scalar(scalar);
        } else if (node instanceof SequenceNode sequence) {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            sequence.getValue().forEach(item -> list.add(convert(item)));
            return list;
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (NodeTuple member : ((MappingNode) node).getValue()) {
            Unreadable.unless(member.getKeyNode() instanceof ScalarNode key
                    && object.replace(key.getValue(), convert(member.getValueNode())) == null);
        }
        return object;
    }

    private JsonNode scalar(ScalarNode scalar) {
        String value = scalar.getValue();
        hashesInValues += COMMENT.matcher(value).results().count();
        return switch (scalar.getScalarStyle()) {
            case PLAIN -> {
                // A word that starts with "!" is a tag to YAML, and is not part of the value.
                Unreadable.unless(
                        scalar.getStartMark().getLine() != scalar.getEndMark().getLine()
                                || scalar.getEndMark().getIndex()
                                                - scalar.getStartMark().getIndex()
                                        == value.codePointCount(0, value.length()));
                yield LooseText.of(value);
            }
            case LITERAL, FOLDED -> new LooseText(value);
            default -> TextNode.valueOf(value);
        };
    }
}
