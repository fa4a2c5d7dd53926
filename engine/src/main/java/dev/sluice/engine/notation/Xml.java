package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** XML, with or without a root element. Attributes are members, and a name that repeats is a list. */
final class Xml {
    private Xml() {}

    static JsonNode read(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        String escaped = text.contains("<![CDATA[") ? text : text.replaceAll("&(?!#?\\w++;)", "&amp;");
        // Inside an element, a document type and the entities that it would declare are not even well formed.
        String rooted = "<all>" + escaped.replaceFirst("^<\\?xml[^>]*+>", "") + "</all>";
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(rooted));
            reader.nextTag();
            JsonNode tree = element(reader, 0);
            Unreadable.unless(reader.next() == XMLStreamReader.END_DOCUMENT);
            return tree;
        } catch (XMLStreamException e) {
            throw new Unreadable();
        }
    }

    private static JsonNode element(XMLStreamReader reader, int depth) throws XMLStreamException {
        Unreadable.pastDepth(depth);
        Map<String, List<JsonNode>> members = new LinkedHashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            add(members, reader.getAttributeLocalName(i), LooseText.of(reader.getAttributeValue(i)));
        }
        StringBuilder text = new StringBuilder();
        ArrayNode inOrder = JsonNodeFactory.instance.arrayNode();
        boolean hasAttributes = !members.isEmpty();
        boolean interleaved = false;
        while (reader.next() != XMLStreamReader.END_ELEMENT) {
            if (reader.isStartElement()) {
                String name = reader.getLocalName();
                interleaved |= members.containsKey(name)
                        && !inOrder.path(inOrder.size() - 1).has(name);
                JsonNode content = element(reader, depth + 1);
                JsonNode child = name.equals("table") ? Table.ofHtml(content) : content;
                inOrder.addObject().set(name, child);
                add(members, name, child);
            } else if (reader.hasText()) {
                // Comments count too, since one may say that items were left out.
                text.append(reader.getText());
            }
        }
        if (members.isEmpty()) {
            return LooseText.of(text.toString());
        } else if (interleaved) {
            // Turns of a dialogue, say: to group them by name would lose their order.
            Unreadable.unless(!hasAttributes && text.toString().isBlank());
            return inOrder;
        } else if (!text.toString().isBlank()) {
            add(members, "", LooseText.of(text.toString()));
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        members.forEach((name, values) -> object.set(
                name, values.size() == 1 ? values.get(0) : object.arrayNode().addAll(values)));
        return object;
    }

    private static void add(Map<String, List<JsonNode>> members, String name, JsonNode value) {
        members.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }
}
