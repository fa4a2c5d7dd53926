package dev.sluice.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One strict JSON value being read as a stream of tokens, any part of which can be taken as it was written. */
public final class JsonSource {
    /** The deepest nesting that is read. */
    public static final int MAX_DEPTH = 1000;

    /** Room for a value of that depth inside whatever Sluice puts around it. */
    public static final int MAX_WRAPPED_DEPTH = MAX_DEPTH + 16;

    private static final JsonFactory FACTORY = factory(MAX_DEPTH);

    private static final JsonFactory ONE_LEVEL_DEEPER = factory(MAX_DEPTH + 1);

    /** Strict JSON has line breaks only between tokens, so removing them changes no value. */
    private static final Pattern LINE_BREAK = Pattern.compile("[\\r\\n][ \\t\\r\\n]*");

    private static final Pattern SURROGATE_ESCAPE = Pattern.compile("(\\\\u)[dD](?=[89a-fA-F])");

    /** Takes a string that never closes too, or each quote in it would start a search to the end. */
    private static final Pattern STRING_AND_COLON =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?(\\s*+:)?", Pattern.DOTALL);

    private final char[] chars;
    private final JsonParser parser;

    /** The field at which the reading ends early, if any. */
    private final @Nullable String end;

    private boolean cutShort;

    /** Reads from a value's first token to its last. */
    @FunctionalInterface
    public interface Reading<T> {
        T from(JsonSource source) throws IOException;
    }

    private JsonSource(char[] chars, JsonParser parser, @Nullable String end) {
        this.end = end;
        this.chars = chars;
        this.parser = parser;
    }

    /** Throws {@link MalformedJsonException} unless the bytes are exactly one JSON value in UTF-8. */
    public static <T> T read(byte[] utf8, Reading<T> reading) {
        return read(FACTORY, utf8, reading);
    }

    private static <T> T read(JsonFactory factory, byte[] utf8, Reading<T> reading) {
        ByteBuffer bytes = ByteBuffer.wrap(utf8);
        CharBuffer text;
        try {
            text = StandardCharsets.UTF_8.newDecoder().decode(bytes);
        } catch (CharacterCodingException e) {
            throw new MalformedJsonException("not valid UTF-8 at byte " + (bytes.position() + 1));
        }
        return read(factory, text.array(), text.array(), text.limit(), reading);
    }

    /** Throws {@link MalformedJsonException} unless the text is exactly one JSON value. */
    public static <T> T read(String text, Reading<T> reading) {
        char[] chars = text.toCharArray();
        return read(FACTORY, chars, chars, chars.length, reading);
    }

    /**
     * The same, for a reading that uses no key but those it knows. Jackson refuses a key with half a surrogate pair,
     * which a document may have, so it is then shown a text without any. {@link #rawValue} still gives the original.
     */
    static <T> T readKnownKeys(byte[] utf8, Reading<T> reading) {
        return readKnownKeys(FACTORY, utf8, reading);
    }

    /** The same, for an object around a value that may itself be nested to the limit. */
    static <T> T readOuter(byte[] utf8, Reading<T> reading) {
        return readKnownKeys(ONE_LEVEL_DEEPER, utf8, reading);
    }

    private static <T> T readKnownKeys(JsonFactory factory, byte[] utf8, Reading<T> reading) {
        try {
            return read(factory, utf8, reading);
        } catch (MalformedJsonException e) {
            String text = new String(utf8, StandardCharsets.UTF_8);
            if (!SURROGATE_ESCAPE.matcher(text).find() || !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), utf8)) {
                throw e;
            }
            String masked = STRING_AND_COLON
                    .matcher(text)
                    .replaceAll(string -> Matcher.quoteReplacement(
                            string.group(1) == null
                                    ? string.group()
                                    : SURROGATE_ESCAPE.matcher(string.group()).replaceAll("$10")));
            return read(factory, text.toCharArray(), masked.toCharArray(), text.length(), reading);
        }
    }

    /** Decodes no byte past the field that ends the reading, and so has no text for {@link #rawValue}. */
    static <T> T readHead(byte[] utf8, String end, Reading<T> reading) {
        try (JsonParser parser = FACTORY.createParser(utf8)) {
            if (parser.nextToken() == null) {
                throw new MalformedJsonException("the record is empty");
            }
            return reading.from(new JsonSource(new char[0], parser, end));
        } catch (IOException e) {
            throw new MalformedJsonException("not valid JSON");
        }
    }

    /** With no limit but the depth: the size of a record bounds the rest. */
    public static JsonFactory factory(int maxDepth) {
        return JsonFactory.builder()
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build())
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** The arrays are this method's own. */
    private static <T> T read(JsonFactory factory, char[] original, char[] chars, int length, Reading<T> reading) {
        if (length > 0 && chars[0] == '\uFEFF') {
            chars[0] = ' ';
        }
        try (JsonParser parser = factory.createParser(chars, 0, length)) {
            if (parser.nextToken() == null) {
                throw new MalformedJsonException("the record is empty");
            }
            T value = reading.from(new JsonSource(original, parser, null));
            for (int i = (int) parser.currentLocation().getCharOffset(); i < length; i++) {
                if (" \t\r\n".indexOf(chars[i]) < 0) {
                    throw new MalformedJsonException("more text follows the JSON, at character " + (i + 1));
                }
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw new MalformedJsonException("the JSON is nested deeper than " + MAX_DEPTH + " levels");
        } catch (JsonEOFException e) {
            throw new MalformedJsonException("the JSON ends before it is complete");
        } catch (JsonProcessingException e) {
            // Jackson's own message quotes the input, which must stay out of logs and headers.
            JsonLocation at = e.getLocation();
            throw new MalformedJsonException(
                    "not valid JSON" + (at == null ? "" : " near character " + (at.getCharOffset() + 1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonParser parser() {
        return parser;
    }

    /** The name of the object's next field. Null at its end, and for every object once the reading is cut short. */
    @Nullable
    String nextField() throws IOException {
        String name = cutShort ? null : parser.nextFieldName();
        cutShort |= name != null && name.equals(end);
        return cutShort ? null : name;
    }

    boolean isCutShort() {
        return cutShort;
    }

    /** Consumes the value at the current token, and gives its source text on one line. */
    public String rawValue() throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue() && token != JsonToken.VALUE_STRING) {
            return parser.getText();
        }
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        String text = new String(chars, start, (int) parser.currentLocation().getCharOffset() - start);
        return text.indexOf('\n') < 0 && text.indexOf('\r') < 0
                ? text
                : LINE_BREAK.matcher(text).replaceAll("");
    }

    /** The fault of finding the current token where something else belongs. */
    public MalformedJsonException expected(String what) {
        String found = switch (parser.currentToken()) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "a list";
            case VALUE_STRING -> "a string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
            case VALUE_TRUE, VALUE_FALSE -> "a boolean";
            default -> "null";
        };
        return new MalformedJsonException(place() + " must be " + what + ", but is " + found);
    }

    /** Names the current value for a message, as in {@code schema.version}. */
    public String place() {
        String path = path();
        return path.isEmpty() ? "the record" : path;
    }

    String path() {
        String pointer = parser.getParsingContext().pathAsPointer().toString();
        return pointer.isEmpty() ? "" : pointer.substring(1).replace('/', '.');
    }
}
