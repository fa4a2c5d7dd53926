package dev.sluice.app.registry;

import dev.sluice.events.MalformedJsonException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Confluent's wire format. A schema is named by a zero and four bytes of id, or by a one and sixteen bytes of GUID,
 * either before the value or in a header. No JSON text in UTF-8 starts with either byte.
 */
public final class WireFormat {
    public static final String HEADER = "__value_schema_id";

    private static final byte NUMERIC = 0;
    private static final byte GUID = 1;

    /** The schema that a record names, and where in its value the data starts. */
    public record Frame(SchemaId id, int start) {}

    private WireFormat() {}

    /** What goes before the data of a value. */
    public static byte[] prefix(int id) {
        return ByteBuffer.allocate(1 + Integer.BYTES).put(NUMERIC).putInt(id).array();
    }

    /**
     * Null for a value that names no schema. The last header counts before the prefix, as for Confluent's readers.
     *
     * @throws MalformedJsonException if what names the schema is cut short or of an unknown kind
     */
    public static @Nullable Frame read(byte[] value, Headers headers) {
        Header header = headers.lastHeader(HEADER);
        if (header != null && header.value() != null) {
            return new Frame(id(ByteBuffer.wrap(header.value()), "the header " + HEADER), 0);
        }
        if (value.length == 0 || (value[0] != NUMERIC && value[0] != GUID)) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.wrap(value);
        return new Frame(id(bytes, "the value starts as Confluent's wire format does, but"), bytes.position());
    }

    private static SchemaId id(ByteBuffer bytes, String place) {
        int kind = bytes.hasRemaining() ? bytes.get() : -1;
        if (kind == NUMERIC && bytes.remaining() >= Integer.BYTES) {
            return new SchemaId.Numeric(bytes.getInt());
        }
        if (kind == GUID && bytes.remaining() >= 2 * Long.BYTES) {
            return new SchemaId.Guid(new UUID(bytes.getLong(), bytes.getLong()));
        }
        throw new MalformedJsonException(place + " holds no whole schema id");
    }
}
