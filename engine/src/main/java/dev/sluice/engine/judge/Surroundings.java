package dev.sluice.engine.judge;

import dev.sluice.engine.clean.Blanks;
import dev.sluice.engine.clean.Wrapping;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.read.Scan;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds signs, in the text around a whole value, that it began earlier or goes on. */
final class Surroundings {
    private static final int REACH = 300;
    private static final Pattern KEY_BEFORE = Pattern.compile("[\"'”’]\\s*[:：]$");
    private static final Pattern MEMBER_AFTER =
            Pattern.compile("[\\s}\\]]*+([,，]?)\\s*+(?:[\"'“]([^\"'”\\n]++)[\"'”]|([\\p{L}_][\\p{L}\\d_]*+))\\s*+[:：]");
    private static final Pattern ITEMS_AFTER = Pattern.compile("[\\s}\\]]*+,\\s*+(?:\\.\\.\\.|…|[\\[{])");

    private Surroundings() {}

    static @Nullable Fault check(
            Scan scan, Wrapping value, int openBracket, boolean finished, Predicate<String> isDeclared) {
        String text = scan.output().text();
        int previous = value.previous();
        int next = value.next();
        int end = scan.output().end();
        char before = previous > scan.output().start() ? text.charAt(previous - 1) : ' ';
        if (KEY_BEFORE
                .matcher(text)
                .region(Math.max(scan.output().start(), previous - 8), previous)
                .find()) {
            return fragment(previous - 1);
        }
        // Prose leaves brackets open too, as in "[0, 1)", but not at the start of a line or with items to follow.
        if (openBracket >= 0 && (before == ',' || before == '，' || startsLine(scan, openBracket))) {
            return fragment(openBracket);
        }
        if (next == end || value.isBeforeFence()) {
            return null;
        }
        char after = text.charAt(next);
        Matcher member = MEMBER_AFTER.matcher(text).region(value.end(), Math.min(end, next + REACH));
        if (member.lookingAt() && continuesObject(member, isDeclared)) {
            return fragment(next);
        }
        boolean amongItems = (before == ',' && (after == ',' || after == ']'))
                || member.usePattern(ITEMS_AFTER)
                        .region(value.end(), Math.min(end, next + REACH))
                        .lookingAt()
                || (after == ',' && next + 1 == end && !finished);
        // A quote that touches the value suggests that its last string, with a bracket in it, was not over.
        boolean inString = after == '"' && next == value.end() && before != '"';
        if (amongItems || inString) {
            return fragment(next);
        }
        int stray = text.charAt(value.end() - 1) == ']' ? scan.lastStrayBracket() : scan.lastStrayBrace();
        return stray > next && !isOnlyClosers(text, next, stray) ? fragment(stray) : null;
    }

    private static boolean startsLine(Scan scan, int at) {
        String text = scan.output().text();
        int previous = Blanks.skipBackward(text, scan.output().start(), at);
        return previous == scan.output().start() || text.substring(previous, at).contains("\n");
    }

    private static boolean continuesObject(Matcher member, Predicate<String> isDeclared) {
        boolean comma = !member.group(1).isEmpty();
        String quoted = member.group(2);
        return quoted != null ? comma || isDeclared.test(quoted) : comma && isDeclared.test(member.group(3));
    }

    private static boolean isOnlyClosers(String text, int from, int to) {
        return text.substring(from, to).chars().allMatch(c -> c == '}' || c == ']' || Blanks.isBlank((char) c));
    }

    private static Fault fragment(int offset) {
        return new Fault(Fault.Kind.FRAGMENT, "", offset);
    }
}
