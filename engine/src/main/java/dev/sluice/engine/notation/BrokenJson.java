package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JSON with bare words, triple quotes, or a quote or an inner bracket missing. This takes the likeliest reading, which
 * is a guess: it counts only where a model, asked apart, comes to the very same one.
 */
final class BrokenJson {
    private static final String NAME = "\"?([^\"\\n{}\\[\\],:]{1,80}+)\"?[ \\t]*+[:=]";
    private static final Pattern KEY = Pattern.compile(NAME);
    private static final Pattern QUOTED_KEY = Pattern.compile("\"[^\"\\n]{1,80}+\"\\s*+:");
    private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"(?=[ \\t\\r]*+(?:[,}\\]\\n]|$))");
    private static final Pattern FIELD_END = Pattern.compile(
            ",\\s*+(?:\"[^\"\\n]{1,80}+\"|\\w{1,80}+)\\s*+:|,(?=\\s*+\\{)|,?[ \\t\\r]*+\\n|[}\\]](?=[}\\]\\s]*+(?:,|$))");
    private static final Pattern ITEM_END = Pattern.compile(",(?!\\d{3})|[\\n}\\]]");
    private static final Pattern NO_VALUE =
            Pattern.compile("(?s)|NaN|-?Infinity|undefined|\\.\\.\\.|….*|.*\".*|.*\\\\.*");
    private static final String TRIPLE = "\"\"\"";

    private final String text;
    private int at;

    private BrokenJson(String text) {
        this.text = text;
    }

    static JsonNode read(String text) {
        BrokenJson reader = new BrokenJson(text);
        JsonNode value = reader.value(ITEM_END, 0);
        Unreadable.unless(text.substring(reader.at).isBlank());
        return value;
    }

    private JsonNode value(Pattern end, int depth) {
        Unreadable.pastDepth(depth);
        return switch (peek()) {
            case '{' -> object(depth);
            case '[' -> list(depth);
            default -> scalar(end);
        };
    }

    private JsonNode object(int depth) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        at++;
        // An opening brace where a key is due starts the next item, so this one has lost its closing brace.
        while ("}]{".indexOf(peekPastComma()) < 0) {
            Matcher key = ahead(KEY);
            Unreadable.unless(key.lookingAt());
            at = key.end();
            Unreadable.unless(object.replace(key.group(1).strip(), value(FIELD_END, depth + 1)) == null);
        }
        at += peek() == '}' ? 1 : 0;
        return object;
    }

    private JsonNode list(int depth) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        at++;
        while ("}]".indexOf(peekPastComma()) < 0 && !ahead(QUOTED_KEY).lookingAt()) {
            list.add(value(ITEM_END, depth + 1));
        }
        at += peek() == ']' ? 1 : 0;
        return list;
    }

    private JsonNode scalar(Pattern end) {
        if (text.startsWith(TRIPLE, at)) {
            int close = text.indexOf(TRIPLE, at + TRIPLE.length());
            Unreadable.unless(close >= 0);
            String content = text.substring(at + TRIPLE.length(), close);
            Unreadable.unless(!content.contains("\\"));
            at = close + TRIPLE.length();
            return new LooseText(content);
        }
        Matcher string = ahead(STRING);
        if (string.lookingAt()) {
            Reading reading = Reader.readWhole(string.group(), true);
            Unreadable.unless(reading.isSound());
            at = string.end();
            return reading.value();
        }
        Matcher stop = ahead(end);
        Unreadable.unless(stop.find());
        String bare = text.substring(at, stop.start()).strip().replaceFirst("^\"|\"$", "");
        Unreadable.unless(!NO_VALUE.matcher(bare).matches());
        at = stop.start();
        return LooseText.of(bare);
    }

    private Matcher ahead(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }

    private char peekPastComma() {
        at += peek() == ',' ? 1 : 0;
        return peek();
    }

    /** A document that just stops is never read: it may have been cut off. */
    private char peek() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        Unreadable.unless(at < text.length());
        return text.charAt(at);
    }
}
