package dev.sluice.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's JSON object. Each member keeps its source text, so that no number is rounded on the way in. */
public final class Body {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int SMALL_BYTES = 64 * 1024;

    private final Map<String, String> members = new HashMap<>();

    private Body() {}

    /** Refuses a member that is not listed: a misspelt {@code payload} must not approve the unedited answer. */
    public static Body of(Context request, int maxBytes, String... allowed) {
        return of(request, maxBytes, () -> {}, allowed);
    }

    /** Runs {@code whenLarge} before it reads more than a small body has. */
    static Body of(Context request, int maxBytes, Runnable whenLarge, String... allowed) {
        try {
            InputStream rest = request.req().getInputStream();
            byte[] bytes = rest.readNBytes(SMALL_BYTES + 1);
            if (bytes.length > SMALL_BYTES) {
                whenLarge.run();
                bytes = new SequenceInputStream(new ByteArrayInputStream(bytes), rest).readNBytes(maxBytes + 1);
            }
            if (bytes.length > maxBytes) {
                throw new Refusal(413, "too_large", "The body is over the limit of " + maxBytes + " bytes.");
            }
            return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), List.of(allowed));
        } catch (CharacterCodingException e) {
            throw Refusal.badRequest("The body is not UTF-8.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw Refusal.badRequest(
                    at == null
                            ? "The body is nested too deeply, or has too long a number."
                            : "The body stops being JSON at line %d, column %d."
                                    .formatted(at.getLineNr(), at.getColumnNr()));
        } catch (IOException e) {
            throw Refusal.badRequest("The body did not arrive whole.");
        }
    }

    private static Body parse(String marked, List<String> allowed) throws IOException {
        String text = marked.startsWith("\uFEFF") ? marked.substring(1) : marked;
        String shape = "The body must be one JSON object, with members from: " + String.join(", ", allowed) + ".";
        Body body = new Body();
        try (JsonParser parser = JSON.createParser(text.toCharArray())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw Refusal.badRequest(shape);
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (!allowed.contains(name)) {
                    throw Refusal.badRequest("The member \"" + name + "\" is unknown. " + shape);
                }
                parser.nextToken();
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getCharOffset();
                if (body.members.put(name, text.substring(start, end)) != null) {
                    throw Refusal.badRequest("The body has " + name + " twice.");
                }
            }
            if (parser.nextToken() != null) {
                throw Refusal.badRequest(shape);
            }
        }
        return body;
    }

    /** The member as it was written; null if it is absent or null. */
    public @Nullable String json(String name) {
        String json = members.get(name);
        return "null".equals(json) ? null : json;
    }

    public @Nullable String text(String name, int maxLength) {
        JsonNode value = tree(name);
        if (value.isNull()) {
            return null;
        }
        if (!value.isTextual() || value.textValue().length() > maxLength) {
            throw Refusal.badRequest(name + " must be a string of up to " + maxLength + " characters.");
        }
        return value.textValue();
    }

    public List<String> texts(String name, int maxCount) {
        JsonNode list = tree(name);
        if (!list.isArray() || list.size() > maxCount || !list.valueStream().allMatch(JsonNode::isTextual)) {
            throw Refusal.badRequest(name + " must be a list of up to " + maxCount + " strings.");
        }
        return list.valueStream().map(JsonNode::textValue).toList();
    }

    private JsonNode tree(String name) {
        try {
            return JSON.readTree(members.getOrDefault(name, "null"));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
