package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value from a notation without types or firm quoting, where line breaks and emphasis may be mere layout. */
public final class LooseText extends TextNode {
    private static final long serialVersionUID = 1;
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final List<String> MARKS = List.of("****", "``", "\"\"", "''", "“”", "**");

    /** What stands in brackets or quotes is not parted. */
    private static final String ENCLOSED = "\\([^()]*+\\)|\\[[^\\[\\]]*+]|\"[^\"]*+\"|“[^“”]*+”";

    private static final Pattern SEMICOLON = Pattern.compile(ENCLOSED + "|(?<separator>; )");

    /** A comma with no space after it may stand within a number. */
    private static final Pattern COMMA = Pattern.compile(ENCLOSED + "|(?<separator>, (?:and )?|[，、]| and (?=[^,]*+$))");

    LooseText(String text) {
        super(text.strip());
    }

    public static JsonNode of(String text) {
        LooseText value = new LooseText(text);
        return value.bare().equals("null") ? NullNode.getInstance() : value;
    }

    /** Without the emphasis or quotes that enclose all of it. */
    public String bare() {
        return bare(textValue());
    }

    static String bare(String text) {
        String bare = text.strip();
        for (String pair : MARKS) {
            int size = pair.length() / 2;
            String close = pair.substring(size);
            if (bare.length() >= pair.length()
                    && bare.startsWith(pair.substring(0, size))
                    && bare.indexOf(close, size) == bare.length() - size) {
                bare = bare.substring(size, bare.length() - size);
            }
        }
        return bare;
    }

    /** Whether this is the text, perhaps with its wrapped lines joined. */
    public boolean spells(String text) {
        return text.equals(textValue())
                || text.equals(bare())
                || (bare().contains("\n") && joined(text).equals(joined(bare())));
    }

    /** Whether this is how such notations say that there is nothing. */
    public boolean isNothing() {
        return List.of("", "~", "None", "NULL", "Null").contains(bare());
    }

    /** The items of a list that is written on one line, as in "red, green and blue". */
    public List<JsonNode> items() {
        String list = bare();
        boolean bracketed = list.startsWith("[") && list.endsWith("]");
        list = bracketed ? list.substring(1, list.length() - 1) : list;
        List<String> parts = new ArrayList<>();
        Matcher mark = (list.contains("; ") ? SEMICOLON : COMMA).matcher(list);
        int start = 0;
        while (mark.find()) {
            if (mark.group("separator") != null) {
                parts.add(list.substring(start, mark.start()));
                start = mark.end();
            }
        }
        if (!list.substring(start).isBlank()) {
            parts.add(list.substring(start));
        }
        // The "not" of "do not stack, drop or shake" holds for every part.
        boolean negated = !bracketed
                && !parts.isEmpty()
                && Names.words(parts.get(0)).stream().anyMatch(Caveats::isNegation);
        return negated ? List.of(this) : parts.stream().map(LooseText::of).toList();
    }

    private static String joined(String text) {
        return BLANKS.matcher(text.strip()).replaceAll(" ");
    }
}
