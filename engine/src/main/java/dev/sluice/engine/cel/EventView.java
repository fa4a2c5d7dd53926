package dev.sluice.engine.cel;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.events.RawEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;

/** A raw event as rules see it. A field is turned into JSON when it is first read. For one thread. */
public final class EventView {
    static final List<String> FIELDS = RawEvent.getClassSchema().getFields().stream()
            .map(Schema.Field::name)
            .toList();

    private final RawEvent event;
    private final Function<String, JsonNode> stated;
    private final Map<String, JsonNode> read = new HashMap<>();

    /** {@code stated} gives, by a field's name, the value that stands in place of the event's own, or a missing node. */
    public EventView(RawEvent event, Function<String, JsonNode> stated) {
        this.event = event;
        this.stated = stated;
    }

    /** A missing node where the event has none. */
    JsonNode field(String name) {
        return read.computeIfAbsent(name, this::convert);
    }

    JsonNode whole() {
        ObjectNode whole = JsonNodeFactory.instance.objectNode();
        FIELDS.stream().filter(name -> !field(name).isMissingNode()).forEach(name -> whole.set(name, field(name)));
        return whole;
    }

    private JsonNode convert(String name) {
        JsonNode given = stated.apply(name);
        if (!given.isMissingNode()) {
            return given;
        }
        Object value = event.get(name);
        if (value instanceof Long count) {
            return LongNode.valueOf(count);
        } else if (!(value instanceof String text)) {
            return MissingNode.getInstance();
        } else if (!"inline".equals(event.getSchema().getField(name).getProp("plainJson"))) {
            return TextNode.valueOf(text);
        } else {
            try {
                return Exact.MAPPER.readTree(text);
            } catch (JsonProcessingException | NumberFormatException e) {
                throw new EvaluationException("event." + name + " has a key twice, or is past the limits on JSON");
            }
        }
    }

    /** Kept apart so that events without a context never load it. */
    private static final class Exact {
        /** Brackets, keys and values: this bounds the memory of the tree. */
        private static final int MAX_TOKENS = 500_000;

        static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxTokenCount(MAX_TOKENS)
                                .build())
                        .build())
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }
}
