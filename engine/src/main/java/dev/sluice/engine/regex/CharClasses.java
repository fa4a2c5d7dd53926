package dev.sluice.engine.regex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** ECMA-262's sets of characters, each written as the inside of a character class. */
final class CharClasses {
    static final String ANY = "\\x{0}-\\x{10ffff}";
    static final String LINE_BREAK = "\\n\\r\\x{2028}\\x{2029}";
    static final String WORD = "0-9A-Z_a-z";

    private static final String SPACE =
            "\\t-\\r \\x{a0}\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}" + "\\x{3000}\\x{feff}";
    private static final Map<String, String> SPELLED_OUT = new ConcurrentHashMap<>();

    private CharClasses() {}

    static String literal(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }

    /** The set of {@code \d}, {@code \s} or {@code \w}, by its letter in either case. */
    static @Nullable String shorthand(int letter) {
        return switch (letter) {
            case 'd', 'D' -> "0-9";
            case 's', 'S' -> SPACE;
            case 'w', 'W' -> WORD;
            default -> null;
        };
    }

    /** The set of a Unicode property, in the JDK's syntax. */
    static String property(String name) {
        String bare = name.replaceFirst("^(General_Category|gc|Script|sc)=", "");
        String set = Named.SETS.getProperty(bare, "\\p{Is" + bare + "}");
        try {
            Pattern.compile("[" + set + "]");
            return set;
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("the Unicode property " + name + " is not supported", e);
        }
    }

    /** A set in the JDK's syntax as plain ranges, so that re2j's older Unicode tables play no part. */
    static String spellOut(String set) {
        return SPELLED_OUT.computeIfAbsent(set, CharClasses::ranges);
    }

    private static String ranges(String set) {
        Matcher member = Pattern.compile("[" + set + "]").matcher("");
        StringBuilder ranges = new StringBuilder();
        boolean inside = false;
        for (int c = 0; c <= Character.MAX_CODE_POINT + 1; c++) {
            boolean matches = c <= Character.MAX_CODE_POINT
                    && member.reset(Character.toString(c)).matches();
            if (matches != inside) {
                ranges.append(matches ? literal(c) : "-" + literal(c - 1));
                inside = matches;
            }
        }
        return ranges.toString();
    }

    private static final class Named {
        static final Properties SETS = new Properties();

        static {
            try (InputStream in = CharClasses.class.getResourceAsStream("unicode.properties")) {
                SETS.load(Objects.requireNonNull(in));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
