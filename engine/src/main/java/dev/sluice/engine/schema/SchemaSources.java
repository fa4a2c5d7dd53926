package dev.sluice.engine.schema;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Schemas, policies and converters by relative path, with {@code /} between folders. References reach these and nothing else. */
public interface SchemaSources {
    Set<String> paths();

    byte[] read(String path) throws IOException;

    /** Where the documents are kept, for a message. */
    default String name() {
        return "the source";
    }

    /** A document in UTF-8, or in UTF-16 with a byte order mark. */
    default String text(String path) throws IOException {
        byte[] bytes = read(path);
        boolean wide = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        try {
            String text = (wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new IOException("it is not in UTF-8; save it in that encoding", e);
        }
    }

    static SchemaSources of(Map<String, byte[]> documents) {
        return new SchemaSources() {
            @Override
            public Set<String> paths() {
                return documents.keySet();
            }

            @Override
            public byte[] read(String path) {
                return Objects.requireNonNull(documents.get(path));
            }
        };
    }
}
