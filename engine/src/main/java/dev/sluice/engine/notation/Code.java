package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Literals as program code writes them: {@code book(city="Oslo")}, {@code {"city" => "Oslo"}}, or members with no braces
 * around them. A call is an object under the function's name. Expressions and comments are not read.
 */
final class Code {
    private static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'";
    private static final Pattern TOKEN = Pattern.compile("(?<key>" + STRING + "|\\w++)\\s*+(?:=>|[=:])"
            + "|(?<call>\\w[\\w.]*+)\\(|" + STRING + "|[\\w.+-]++|[\\s,(){}\\[\\]]");
    private static final Pattern OPEN_CALL = Pattern.compile("\\w\\(\\s*+\\w++ ?=");

    private Code() {}

    static boolean opensCall(String text) {
        return OPEN_CALL.matcher(text).find();
    }

    static JsonNode read(String text) {
        StringBuilder json = new StringBuilder();
        Deque<String> closers = new ArrayDeque<>();
        Matcher token = TOKEN.matcher(text);
        boolean braceless = token.lookingAt() && token.group("key") != null;
        for (int at = 0; at < text.length(); at = token.end()) {
            Unreadable.unless(token.region(at, text.length()).lookingAt());
            if (token.group("key") != null) {
                json.append(endsInMark(json) ? "" : ",")
                        .append(token.group("key"))
                        .append(':');
            } else if (token.group("call") != null) {
                json.append("{\"").append(token.group("call")).append("\":{");
                closers.push("}}");
            } else if (token.group().equals("(")) {
                json.append('(');
                closers.push(")");
            } else if (token.group().equals(")")) {
                Unreadable.unless(!closers.isEmpty());
                json.append(closers.pop());
            } else if (!token.group().isBlank() || !endsInMark(json)) {
                json.append(token.group());
            }
        }
        Reading reading = Reader.readWhole(braceless ? "{" + json + "}" : json.toString(), true);
        Unreadable.unless(closers.isEmpty() && reading.isSound());
        return reading.value();
    }

    private static boolean endsInMark(StringBuilder json) {
        return json.isEmpty() || "{,:".indexOf(json.charAt(json.length() - 1)) >= 0;
    }
}
