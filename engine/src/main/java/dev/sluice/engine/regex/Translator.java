package dev.sluice.engine.regex;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Rewrites an ECMA-262 pattern for the JDK or re2j, which each read {@code $}, {@code .} and more in their own way. */
final class Translator {
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([imsu]+)\\)");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[*+?]|\\{(\\d{1,9})(?:,(\\d{1,9})?)?})\\??");
    private static final Pattern LOOKAROUND = Pattern.compile("\\?<?[=!]");
    private static final Pattern GROUP_NAME = Pattern.compile("\\?(P?)<([\\p{L}_$][\\p{L}\\p{N}_$]*)>");
    private static final Pattern BACKREFERENCE = Pattern.compile("([1-9]\\d{0,3})|k<([^>]{1,200})>");
    private static final Pattern MAY_REFER_BACK = Pattern.compile("\\\\[1-9k]");
    private static final String WORD = "[" + CharClasses.WORD + "]";
    private static final int RE2_MAX_REPEAT = 1000;

    /** Matches nothing, but the JDK looks behind by code point only if the pattern holds such a character. */
    private static final String BY_CODE_POINT = Character.toString(0x10000) + "{0}";

    /** An open group: its capture number or 0, the largest repeat count seen before it, and its direction. */
    private record Group(int number, long repeatsBefore, boolean looksBehind) {}

    private final PatternReader in;
    private final boolean forRe2;
    private final boolean captures;
    private final StringBuilder out = new StringBuilder();
    private final Deque<Group> open = new ArrayDeque<>();
    private final Map<String, Integer> groupNumbers = new HashMap<>();
    private final Set<Integer> closed = new HashSet<>();
    private final Set<String> referenced = new HashSet<>();
    private String flags = "";
    private int groups;

    /** The largest product of nested repeat counts in the open group, which re2j would have to unroll. */
    private long repeats = 1;

    /** The same for what a quantifier would repeat here; 0 where none may stand. */
    private long atomRepeats;

    private boolean linear = true;
    private boolean repeatsGroup;
    private boolean borrowed;

    private Translator(String source, boolean forRe2) {
        this.in = new PatternReader(source, forRe2);
        this.forRe2 = forRe2;
        this.captures = MAY_REFER_BACK.matcher(source).find();
    }

    static Translation forJdk(String source) {
        return new Translator(source, false).translate();
    }

    static Translation forRe2(String source) {
        return new Translator(source, true).translate();
    }

    private Translation translate() {
        MatchResult leadingFlags = in.take(FLAGS);
        if (leadingFlags != null) {
            flags = leadingFlags.group(1);
            borrowed = true;
            out.append(flags.contains("i") ? "(?iu)" : "");
            linear = !flags.contains("i") && !flags.contains("m");
        }
        while (in.hasNext()) {
            MatchResult quantifier = in.take(QUANTIFIER);
            if (quantifier != null) {
                repeat(quantifier);
            } else {
                term(in.next());
            }
        }
        if (!open.isEmpty()) {
            throw new IllegalArgumentException("a group is not closed");
        }
        if (!groupNumbers.keySet().containsAll(referenced)) {
            throw new IllegalArgumentException("a backreference names no group");
        }
        return new Translation(out + (linear ? "" : BY_CODE_POINT), linear, repeatsGroup, borrowed);
    }

    private void term(int c) {
        switch (c) {
            case '^' -> mark(flags.contains("m") ? "(?<![^" + CharClasses.LINE_BREAK + "])" : "\\A");
            case '$' -> mark(flags.contains("m") ? "(?![^" + CharClasses.LINE_BREAK + "])" : "\\z");
            case '|' -> mark("|");
            case '.' -> atom(flags.contains("s") ? "[" + CharClasses.ANY + "]" : "[^" + CharClasses.LINE_BREAK + "]");
            case '[' -> atom(in.characterClass());
            case '(' -> openGroup();
            case ')' -> closeGroup();
            case '\\' -> escape();
            default -> atom(CharClasses.literal(c));
        }
    }

    private void atom(String text) {
        out.append(text);
        atomRepeats = 1;
    }

    private void mark(String text) {
        out.append(text);
        atomRepeats = 0;
    }

    private void repeat(MatchResult quantifier) {
        if (atomRepeats == 0) {
            throw new IllegalArgumentException(quantifier.group() + " has nothing to repeat");
        }
        // The JDK accepts some of these, and then misjudges them.
        if (quantifier.group().matches("[*+].*|.*,}.*") && open.stream().anyMatch(Group::looksBehind)) {
            throw new IllegalArgumentException("a repeat inside a lookbehind needs an upper bound, such as {0,20}");
        }
        repeatsGroup |= out.charAt(out.length() - 1) == ')';
        if (quantifier.group(1) == null) {
            mark(quantifier.group());
            return;
        }
        int least = Integer.parseInt(quantifier.group(1));
        int most = quantifier.group(2) == null ? least : Integer.parseInt(quantifier.group(2));
        if (most < least) {
            throw new IllegalArgumentException(quantifier.group() + " is out of order");
        }
        repeats = Math.max(repeats, Math.min(atomRepeats * most, Integer.MAX_VALUE));
        linear &= repeats <= RE2_MAX_REPEAT;
        mark(quantifier.group().replaceAll("\\b0+(?=\\d)", ""));
    }

    private void openGroup() {
        MatchResult lookaround = in.take(LOOKAROUND);
        int number = 0;
        if (lookaround != null) {
            linear = false;
            mark("(" + lookaround.group());
        } else if (in.take("?:")) {
            mark("(?:");
        } else if (in.take("?i:")) {
            linear = false;
            mark("(?iu:");
        } else {
            number = ++groups;
            groupNumbers.put(Integer.toString(number), number);
            MatchResult name = in.take(GROUP_NAME);
            if (name != null) {
                borrowed |= !name.group(1).isEmpty();
                groupNumbers.put(name.group(2), number);
            } else if (in.take("?")) {
                throw new IllegalArgumentException("(? starts no known kind of group");
            }
            mark(captures && !forRe2 ? "(?:(?<g" + number + ">" : "(?:");
        }
        open.push(new Group(
                number, repeats, lookaround != null && lookaround.group().contains("<")));
        repeats = 1;
    }

    private void closeGroup() {
        Group group = open.poll();
        if (group == null) {
            throw new IllegalArgumentException(") closes no group");
        }
        closed.add(group.number());
        out.append(captures && !forRe2 && group.number() > 0 ? ")(?<set" + group.number() + ">))" : ")");
        atomRepeats = repeats;
        repeats = Math.max(repeats, group.repeatsBefore());
    }

    private void escape() {
        MatchResult reference = in.take(BACKREFERENCE);
        if (reference != null) {
            referBack(reference.group(reference.group(1) == null ? 2 : 1));
        } else if (in.take("b")) {
            mark(forRe2 ? "\\b" : "(?:(?<=W)(?!W)|(?<!W)(?=W))".replace("W", WORD));
        } else if (in.take("B")) {
            mark(forRe2 ? "\\B" : "(?:(?<=W)(?=W)|(?<!W)(?!W))".replace("W", WORD));
        } else if (in.take("A")) {
            borrowed = true;
            mark("\\A");
        } else if (in.take("Z") || in.take("z")) {
            borrowed = true;
            mark("\\z");
        } else {
            atom(in.escape());
        }
    }

    /** In ECMA-262 a group that took no part matches the empty text; in the JDK it fails, hence the marker group. */
    private void referBack(String name) {
        linear = false;
        referenced.add(name);
        Integer number = groupNumbers.get(name);
        boolean mayBeSet = number != null && closed.contains(number);
        atom(mayBeSet ? "(?:\\k<g" + number + ">|(?!\\k<set" + number + ">))" : "(?:)");
    }
}
