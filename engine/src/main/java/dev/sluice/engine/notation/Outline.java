package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Headings, bullets, tables and "key: value" lines. A Markdown parser would not do: it takes the underscores out of
 * {@code __init__.py}, and the check needs each value as it was written.
 */
final class Outline {
    private static final Pattern NEXT_PAIR = Pattern.compile("(?:[,;]| \\|) (?=\\*{0,2}([\\w -]{1,40}?)\\*{0,2}[:=])");

    /** "Bolt (size: 4, count: 2)". */
    private static final Pattern ASIDE = Pattern.compile("([^:(]++)\\(([\\w -]{1,40}+): (.*)\\)");

    /** In YAML and TOML, "# retries: 3" is no heading but a field that has been switched off. */
    private static final Pattern COMMENTED_OUT = Pattern.compile("(?m)^[ \\t]*+# *+(?:- )?\\p{Ll}\\w*+ ?[:=]");

    /** A line, the lines that continue its text, and those that stand under it. */
    private record Block(Line line, boolean afterBlank, List<String> text, List<Block> children) {
        Block(Line line, boolean afterBlank) {
            this(line, afterBlank, new ArrayList<>(List.of(line.text())), new ArrayList<>());
        }
    }

    private final Predicate<String> isField;

    private Outline(Predicate<String> isField) {
        this.isField = isField;
    }

    static JsonNode read(String text, Predicate<String> isField) {
        Unreadable.unless(!COMMENTED_OUT.matcher(text).find());
        return new Outline(isField)
                .value(nest(
                        Delimited.asMarkdown(Delimited.withBorders(text.lines().toList()), isField).stream()
                                .map(line -> Line.of(line, isField))
                                .toList()));
    }

    private static Block nest(List<Line> lines) {
        Block root = new Block(new Line(Line.Kind.HEADING, Integer.MIN_VALUE, null, ""), true);
        Deque<Block> open = new ArrayDeque<>(List.of(root));
        boolean afterBlank = true;
        for (Line line : lines) {
            if (line.kind() == Line.Kind.BLANK) {
                afterBlank = true;
                continue;
            }
            if (continues(open.element(), line, afterBlank)) {
                open.element().text().add(line.text());
            } else {
                while (!holds(open.element(), line)) {
                    open.pop();
                }
                Unreadable.unless(isInSequence(open.element().children(), line));
                Block block = new Block(line, afterBlank);
                open.element().children().add(block);
                open.push(block);
                Unreadable.pastDepth(open.size());
            }
            afterBlank = false;
        }
        return root;
    }

    /** Numbers are mere layout only where they count up or are all alike. Others give an order, or show a gap. */
    private static boolean isInSequence(List<Block> earlier, Line line) {
        int last = earlier.isEmpty()
                ? Line.UNNUMBERED
                : earlier.get(earlier.size() - 1).line().number();
        return last == Line.UNNUMBERED
                || line.number() == Line.UNNUMBERED
                || line.number() == last + 1
                || line.number() == last;
    }

    private static boolean continues(Block last, Line line, boolean afterBlank) {
        if (line.kind() == Line.Kind.ROW || last.line().kind() == Line.Kind.ROW) {
            return line.kind() == last.line().kind() && !afterBlank;
        }
        return line.kind() == Line.Kind.PLAIN
                && line.key() == null
                && (!afterBlank || last.line().text().isEmpty());
    }

    /** Bullets that are not indented belong to the line above only if that line has no value of its own. */
    private static boolean holds(Block parent, Line line) {
        int deeper = Integer.compare(line.rank(), parent.line().rank());
        boolean sameColumn = parent.line().kind() == Line.Kind.PLAIN
                && line.rank() == parent.line().rank() + 1;
        return deeper > 0
                && parent.line().kind() != Line.Kind.ROW
                && !(sameColumn && !String.join("", parent.text()).isEmpty());
    }

    private JsonNode value(Block block) {
        String text = String.join("\n", block.text()).strip();
        if (block.children().isEmpty()) {
            return LooseText.of(text);
        }
        List<Member> members = new ArrayList<>();
        Unreadable.unless(itemsFollowParagraphs(block.children()));
        block.children().forEach(child -> addMembers(child, members));
        if (!text.isEmpty()) {
            boolean headsList = block.line().kind() == Line.Kind.BULLET
                    && members.stream().allMatch(member -> member.key() == null);
            if (headsList) {
                return Member.gather(
                        List.of(new Member(null, LooseText.of(text)), new Member("items", Member.gather(members))));
            }
            members.add(0, new Member(null, LooseText.of(text)));
        }
        boolean bullets = block.children().get(0).line().kind() == Line.Kind.BULLET;
        if (bullets
                && text.isEmpty()
                && members.stream().anyMatch(member -> member.key() == null)
                && members.stream().map(Member::key).filter(Objects::nonNull).noneMatch(isField)) {
            // Among plain bullets, one that has a label is an item like the others.
            members.replaceAll(Member::asItem);
        }
        return members.size() == 1 && members.get(0).key() == null && !bullets
                ? members.get(0).value()
                : Member.gather(members);
    }

    /** An item starts where a key comes round again. If blank lines part the items too, both must agree. */
    private static boolean itemsFollowParagraphs(List<Block> blocks) {
        Map<String, Integer> firsts = new HashMap<>();
        int paragraph = 0;
        for (int i = 0; i < blocks.size(); i++) {
            paragraph = blocks.get(i).afterBlank() ? i : paragraph;
            String key = blocks.get(i).line().key();
            Integer first = key == null ? null : firsts.putIfAbsent(key, i);
            if (first != null) {
                if (first < paragraph && paragraph < i) {
                    return false;
                }
                firsts.clear();
                firsts.put(key, i);
            }
        }
        return true;
    }

    /** A bullet all in bold looks like a key, but is an item where nothing stands under it. */
    private boolean isBareBullet(Block block, String key) {
        return block.line().kind() == Line.Kind.BULLET
                && block.children().isEmpty()
                && String.join("", block.text()).isEmpty()
                && !isField.test(key);
    }

    private void addMembers(Block block, List<Member> members) {
        String key = block.line().key();
        Matcher aside = ASIDE.matcher(key + ": " + String.join("\n", block.text()));
        if (block.line().kind() == Line.Kind.ROW) {
            members.add(new Member(null, Table.read(block.text(), isField)));
        } else if (block.children().isEmpty() && aside.matches() && isField.test(aside.group(2))) {
            List<Member> item = pairs(aside.group(2), aside.group(3));
            item.add(new Member(null, LooseText.of(aside.group(1))));
            members.add(new Member(null, Member.gather(item)));
        } else if (key == null) {
            members.add(new Member(null, value(block)));
        } else if (isBareBullet(block, key)) {
            members.add(new Member(null, LooseText.of(key)));
        } else if (block.line().text().isEmpty() || (block.children().isEmpty() && !hasPairs(block))) {
            JsonNode value = value(block);
            // "Issues (2)" says no more than the list under it.
            String count = " (" + value.size() + ")";
            boolean counts = value.isArray() && key.endsWith(count);
            members.add(new Member(counts ? key.substring(0, key.length() - count.length()) : key, value));
        } else {
            // "- file: a.py, line: 3" or "- file: a.py" with more fields under it: all are members of one item.
            List<Member> item = pairs(key, String.join("\n", block.text()));
            block.children().forEach(child -> addMembers(child, item));
            if (block.line().kind() == Line.Kind.PLAIN) {
                members.addAll(item);
            } else {
                members.add(new Member(null, Member.gather(item)));
            }
        }
    }

    private boolean hasPairs(Block block) {
        return pairs("", String.join("\n", block.text())).size() > 1;
    }

    private List<Member> pairs(String firstKey, String text) {
        List<String> parts = new ArrayList<>();
        Matcher next = NEXT_PAIR.matcher(text);
        int start = 0;
        while (next.find()) {
            if (isField.test(next.group(1))) {
                parts.add(text.substring(start, next.start()));
                start = next.end();
            }
        }
        parts.add(text.substring(start));
        List<Member> pairs = new ArrayList<>(List.of(new Member(firstKey, LooseText.of(parts.get(0)))));
        for (String part : parts.subList(1, parts.size())) {
            Line pair = Line.labelled(Line.Kind.PLAIN, 0, part);
            pairs.add(new Member(pair.key(), LooseText.of(pair.text())));
        }
        return pairs;
    }
}
