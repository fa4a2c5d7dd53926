package dev.sluice.engine.json;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A JSON value, as a tree and as text. Numbers keep the digits that the model wrote. */
public final class Document {
    private final JsonNode tree;
    private final @Nullable String source;
    private final int start;
    private final int end;

    private Document(JsonNode tree, @Nullable String source, int start, int end) {
        this.tree = tree;
        this.source = source;
        this.start = start;
        this.end = end;
    }

    public static Document of(JsonNode tree) {
        return new Document(tree, null, 0, 0);
    }

    /** A value that stands in the source as strict JSON, so that its text can be passed on without writing it anew. */
    public static Document verbatim(JsonNode tree, String source, int start, int end) {
        return new Document(tree, source, start, end);
    }

    /** Shared, so callers must not change it. */
    public JsonNode tree() {
        return tree;
    }

    /** Strict JSON on one line, free of lone surrogates and so safe to encode as UTF-8. */
    public String json() {
        return source == null ? JsonValues.write(tree) : joinLines(source.substring(start, end));
    }

    /** Strict JSON has no raw line break in a string, so breaks and their indentation can go unexamined. */
    private static String joinLines(String json) {
        int lineBreak = json.indexOf('\n');
        if (lineBreak < 0) {
            return json.replace("\r", "");
        }
        char[] joined = new char[json.length()];
        int length = 0;
        int lineStart = 0;
        while (lineBreak >= 0) {
            json.getChars(lineStart, lineBreak, joined, length);
            length += lineBreak - lineStart;
            lineStart = lineBreak + 1;
            while (json.charAt(lineStart) <= ' ') {
                lineStart++;
            }
            lineBreak = json.indexOf('\n', lineStart);
        }
        json.getChars(lineStart, json.length(), joined, length);
        return new String(joined, 0, length + json.length() - lineStart).replace("\r", "");
    }

    @Override
    public String toString() {
        return json();
    }
}
