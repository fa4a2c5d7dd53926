package dev.sluice.engine.contract;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Compares the names of fields regardless of how they are spelled. */
public final class Names {
    private static final Pattern WORD_BOUNDARY = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private static final Pattern PLAIN_NAME = Pattern.compile("[@$]?[\\p{L}\\p{M}_ '’()&?\\\\-]{0,60}+\\d?");

    private Names() {}

    /** Whether a key only names its value. One such as {@code src/app.py} is itself a fact. */
    public static boolean isPlain(String key) {
        return PLAIN_NAME.matcher(key).matches();
    }

    /** Without case, underscores (Markdown's escaped ones too), hyphens and spaces. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c != '_' && c != '-' && c != ' ' && !(c == '\\' && name.startsWith("_", i + 1))) {
                folded.append(Character.toLowerCase(c));
            }
        }
        return folded.toString();
    }

    /** In lower case: {@code doNot_run2} is made of "do", "not" and "run". */
    public static List<String> words(String name) {
        return Arrays.stream(WORD_BOUNDARY.split(name))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
