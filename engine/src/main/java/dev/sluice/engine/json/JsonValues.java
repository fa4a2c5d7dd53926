package dev.sluice.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.events.PlainJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Comparing, addressing and writing JSON values. */
public final class JsonValues {
    private static final int EXCERPT_LENGTH = 160;

    private JsonValues() {}

    /** JSON equality: keys in any order, and numbers by value, so that {@code 1} is {@code 1.0}. */
    public static boolean same(JsonNode one, JsonNode other) {
        return one.equals(JsonValues::compareLeaves, other);
    }

    private static int compareLeaves(JsonNode one, JsonNode other) {
        if (one.isNumber() && other.isNumber()) {
            return one.decimalValue().compareTo(other.decimalValue());
        }
        return one.equals(other) ? 0 : 1;
    }

    /** The JSON pointer of a member. */
    public static String pointer(String parent, String key) {
        return parent + "/" + key.replace("~", "~0").replace("/", "~1");
    }

    /** The start of a piece of text, for a message or a change. Never splits a surrogate pair. */
    public static String excerpt(String text, int start, int end) {
        if (end - start <= EXCERPT_LENGTH) {
            return text.substring(start, end);
        }
        int cut = start + EXCERPT_LENGTH;
        return text.substring(start, Character.isLowSurrogate(text.charAt(cut)) ? cut - 1 : cut) + "…";
    }

    public static String excerpt(String text) {
        return excerpt(text, 0, text.length());
    }

    /** Written through bytes, since only that generator escapes lone surrogates. */
    public static String write(JsonNode value) {
        if (value.isTextual() && !hasSurrogate(value.textValue())) {
            // Most changes quote a short string, for which a generator costs more to set up than to run.
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value.textValue())) + '"';
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        try (JsonGenerator out = PlainJson.generator(bytes)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(UTF_8);
    }

    private static boolean hasSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** An ObjectMapper would take longer to load than a short run takes, and to call than a short value takes. */
    private static void write(JsonNode value, JsonGenerator out) throws IOException {
        switch (value.getNodeType()) {
            case OBJECT -> {
                out.writeStartObject();
                for (Map.Entry<String, JsonNode> member : value.properties()) {
                    out.writeFieldName(member.getKey());
                    write(member.getValue(), out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                for (JsonNode item : value) {
                    write(item, out);
                }
                out.writeEndArray();
            }
            case STRING -> out.writeString(value.textValue());
            case NUMBER -> out.writeNumber(value.asText());
            case BOOLEAN -> out.writeBoolean(value.booleanValue());
            default -> out.writeNull();
        }
    }
}
