package dev.sluice.app.provider;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The provider's key, which may be empty. Not a record, so that it is never printed. */
final class ApiKey {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

    private final String value;

    ApiKey(String value) {
        this.value = value;
    }

    String reveal() {
        return value;
    }

    /** A short word, such as the {@code ollama} that local servers are given, is no secret and may be in any answer. */
    boolean isIn(String text) {
        return !value.matches("[A-Za-z0-9]{0,7}")
                && (text.contains(value) || unescaped(text).contains(value));
    }

    private static String unescaped(String json) {
        return ESCAPE.matcher(json)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
