package dev.sluice.engine.notation;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of Markdown or plain text, taken apart.
 *
 * @param rank a line belongs to the last one of a lower rank: headings rank lowest, and the rest by indentation
 * @param text what follows the bullet and the key
 * @param number its number in a numbered list
 */
record Line(Kind kind, int rank, @Nullable String key, String text, int number) {
    static final int UNNUMBERED = -1;

    Line(Kind kind, int rank, @Nullable String key, String text) {
        this(kind, rank, key, text, UNNUMBERED);
    }

    enum Kind {
        BLANK,
        HEADING,
        BULLET,
        ROW,
        PLAIN
    }

    private static final Pattern HEADING = Pattern.compile("(#{1,6}) +(.*)");
    private static final Pattern BULLET = Pattern.compile("(?:[-*+•]|(?<number>\\d{1,3})[.)]) +(?<item>.*)");
    private static final Pattern RULE = Pattern.compile("-{3,}+|\\*{3,}+|_{3,}+|={3,}+");
    private static final Pattern BOLD_KEY =
            Pattern.compile("\\*\\*([^*]{1,80}?)(?:[:：]\\*\\*|\\*\\* ?[:：]|\\*\\*$)(.*)");
    private static final Pattern KEY = Pattern.compile("([^:：=]{1,80}+)(?::(?: |$)|：|(?<= )= )(.*)|(\\w{1,80}+)=(.*)");
    private static final Pattern SECTION = Pattern.compile("\\[\\[?([\\w.]{1,80}+)]]?");
    private static final Pattern DASHED = Pattern.compile("([^:–—]{1,80}?)(?: [-–—] |:(?=[^\\s*/]))(.*)");
    private static final int HEADING_LEVELS = 6;

    static Line of(String line, Predicate<String> isField) {
        String text = line.strip();
        int indent = line.length() - line.stripLeading().length();
        Matcher heading = HEADING.matcher(text);
        Matcher bullet = BULLET.matcher(text);
        Matcher section = SECTION.matcher(text);
        if (text.isEmpty() || RULE.matcher(text).matches()) {
            return new Line(Kind.BLANK, 0, null, "");
        } else if (heading.matches()) {
            Line title = labelled(Kind.HEADING, heading.group(1).length() - HEADING_LEVELS - 1, heading.group(2));

            return title.key() != null ? title : new Line(Kind.HEADING, title.rank(), LooseText.bare(title.text()), "");
        } else if (section.matches()) {
            return new Line(Kind.HEADING, -1, section.group(1), "");
        } else if (text.startsWith("|")) {
            return new Line(Kind.ROW, 2 * indent + 1, null, text);
        }
        Line whole = bullet.matches()
                ? labelled(Kind.BULLET, 2 * indent + 1, bullet.group("item"))
                : labelled(Kind.PLAIN, 2 * indent, text);
        // A dash, or a colon with no space after it, is common in a value, so it ends a key only after a field's name.
        Matcher dashed = DASHED.matcher(whole.kind() == Kind.BULLET ? bullet.group("item") : text);
        boolean isDashed = dashed.matches() && isField.test(LooseText.bare(dashed.group(1)));
        String number = whole.kind() == Kind.BULLET ? bullet.group("number") : null;
        return new Line(
                whole.kind(),
                whole.rank(),
                isDashed ? LooseText.bare(dashed.group(1)) : whole.key(),
                isDashed ? dashed.group(2) : whole.text(),
                number == null ? UNNUMBERED : Integer.parseInt(number));
    }

    static Line labelled(Kind kind, int rank, String text) {
        Matcher key = BOLD_KEY.matcher(text);
        if (!key.matches() && !key.usePattern(KEY).matches()) {
            return new Line(kind, rank, null, text);
        }
        int group = key.group(1) != null ? 1 : 3;
        return new Line(
                kind,
                rank,
                LooseText.bare(key.group(group)),
                key.group(group + 1).strip());
    }
}
