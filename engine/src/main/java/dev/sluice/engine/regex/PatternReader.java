package dev.sluice.engine.regex;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor over an ECMA-262 pattern, which reads the parts that stand for one character: escapes and classes. */
final class PatternReader {
    private static final Pattern PROPERTY = Pattern.compile("([pP])(?:\\{([\\w=]+)}|([A-Z]))");
    private static final Pattern HEX =
            Pattern.compile("[ux]\\{(\\p{XDigit}{1,6})}|u(\\p{XDigit}{4})|x(\\p{XDigit}{2})");
    private static final Pattern LOW_SURROGATE = Pattern.compile("\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
    private static final Pattern CONTROL = Pattern.compile("c([a-zA-Z])");

    private final String source;
    private final boolean forRe2;
    private int position;

    PatternReader(String source, boolean forRe2) {
        this.source = source;
        this.forRe2 = forRe2;
    }

    boolean hasNext() {
        return position < source.length();
    }

    int next() {
        if (!hasNext()) {
            throw new IllegalArgumentException("it ends inside an escape or a character class");
        }
        int codePoint = source.codePointAt(position);
        position += Character.charCount(codePoint);
        return codePoint;
    }

    boolean take(String text) {
        boolean found = source.startsWith(text, position);
        position += found ? text.length() : 0;
        return found;
    }

    @Nullable
    MatchResult take(Pattern token) {
        Matcher matcher = token.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    /** Reads what follows a backslash outside a class. */
    String escape() {
        String set = escapedSet();
        return set == null ? CharClasses.literal(escapedChar()) : "[" + set + "]";
    }

    /** Reads what follows an opening bracket. */
    String characterClass() {
        boolean negated = take("^");
        StringBuilder members = new StringBuilder();
        int rangeStart = -1;
        while (!take("]")) {
            boolean range = rangeStart >= 0 && !source.startsWith("-]", position) && take("-");
            boolean escaped = take("\\");
            String set = escaped ? escapedSet() : null;
            if (set != null) {
                members.append(range ? "\\-" : "").append(set).append(take("-") ? "\\-" : "");
                rangeStart = -1;
                continue;
            }
            int member = escaped ? escapedChar() : next();
            if (range && member < rangeStart) {
                throw new IllegalArgumentException("a range in a character class is out of order");
            }
            members.append(range ? "-" : "").append(CharClasses.literal(member));
            rangeStart = range ? -1 : member;
        }
        if (members.isEmpty()) {
            return (negated ? "[" : "[^") + CharClasses.ANY + "]";
        }
        return (negated ? "[^" : "[") + members + "]";
    }

    private @Nullable String escapedSet() {
        MatchResult property = take(PROPERTY);
        if (property != null) {
            String set = CharClasses.property(property.group(property.group(2) == null ? 3 : 2));
            set = property.group(1).equals("P") ? "[^" + set + "]" : set;
            return forRe2 ? CharClasses.spellOut(set) : set;
        }
        String set = hasNext() ? CharClasses.shorthand(source.charAt(position)) : null;
        if (set == null || Character.isLowerCase(next())) {
            return set;
        }
        return forRe2 ? CharClasses.spellOut("[^" + set + "]") : "[^" + set + "]";
    }

    private int escapedChar() {
        MatchResult hex = take(HEX);
        if (hex != null) {
            int value = Integer.parseInt(hex.group(hex.group(1) != null ? 1 : hex.group(2) != null ? 2 : 3), 16);
            if (value > Character.MAX_CODE_POINT) {
                throw new IllegalArgumentException("\\" + hex.group() + " is not a character");
            }
            MatchResult low = value <= 0xffff && Character.isHighSurrogate((char) value) ? take(LOW_SURROGATE) : null;
            return low == null ? value : Character.toCodePoint((char) value, (char) Integer.parseInt(low.group(1), 16));
        }
        MatchResult control = take(CONTROL);
        if (control != null) {
            return control.group(1).charAt(0) % 32;
        }
        int c = next();
        int named = "0btnvfr".indexOf(c);
        if (named >= 0) {
            return "\0\b\t\n\013\f\r".charAt(named);
        }
        if (c < 128 && Character.isLetterOrDigit(c)) {
            throw new IllegalArgumentException("\\" + Character.toString(c) + " is not an escape");
        }
        return c;
    }
}
