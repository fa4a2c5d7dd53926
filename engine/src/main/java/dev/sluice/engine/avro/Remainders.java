package dev.sluice.engine.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import dev.sluice.events.JsonSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A remainder has the nesting of its record and only the members that need it. A list's are keyed by index. */
final class Remainders {
    private Remainders() {}

    /** Adds a member's remainder, if it has one. Most values have none, so the object is made late. */
    static @Nullable ObjectNode with(@Nullable ObjectNode remainder, Object key, @Nullable JsonNode member) {
        if (member == null) {
            return remainder;
        }
        ObjectNode object = remainder == null ? JsonNodeFactory.instance.objectNode() : remainder;
        object.set(key.toString(), member);
        return object;
    }

    /** A remainder is nested more deeply than the document in it, which may itself be a converter's. */
    static JsonNode parse(String json) throws IOException {
        Reading reading = Reader.readOwn(json, JsonSource.MAX_DEPTH);
        if (!reading.isSound()) {
            throw new IOException("the remainder is not JSON");
        }
        return reading.value();
    }
}
