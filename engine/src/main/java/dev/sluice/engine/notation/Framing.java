package dev.sluice.engine.notation;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * An output without its greeting, sign-off and fence. No bracket marks where these notations end, so any other prose
 * stays in the body, where a reply has to account for it.
 */
public record Framing(String body, List<String> removed) {
    private static final Pattern OPENING =
            Pattern.compile("(?i)(?:(?:sure|certainly|of course|okay|ok|absolutely)\\b[!,.]? ?)?"
                    + "(?:(?:here(?: is| are|['’]s)|below (?:is|are)|the following|i(?:['’]ve| have)? (?:found|extracted))"
                    + "\\b[^:.]*+[:.]?)?");
    private static final Pattern CLOSING = Pattern.compile(
            "(?i)(?:please )?(?:let me know|(?:i )?hope (?:this|that)|feel free|if you (?:need|have|want)|is there anything"
                    + "|would you like)\\b[^\\d:.!?]*+[.!?]?");
    private static final Pattern FENCE = Pattern.compile("```[\\w-]*+");

    public static Framing of(String text) {
        List<String> lines = text.lines().toList();
        List<String> removed = new ArrayList<>();
        int first = 0;
        int end = lines.size();
        while (first < end && (frames(lines.get(first), OPENING, removed) || leadsToBlock(lines, first, removed))) {
            first++;
        }
        while (first < end && frames(lines.get(end - 1), CLOSING, removed)) {
            end--;
        }
        return new Framing(String.join("\n", lines.subList(first, end)).stripIndent(), removed);
    }

    private static boolean frames(String line, Pattern courtesy, List<String> removed) {
        String text = line.strip();
        if (FENCE.matcher(text).matches()
                || (!text.isEmpty() && courtesy.matcher(text).matches())) {
            return removed.add(text);
        }
        return text.isEmpty();
    }

    /** In any language, a line that ends in a colon just before a fence or a tag only announces it. */
    private static boolean leadsToBlock(List<String> lines, int at, List<String> removed) {
        String text = lines.get(at).strip();
        int next = at + 1 < lines.size() && lines.get(at + 1).isBlank() ? at + 2 : at + 1;
        return (text.endsWith(":") || text.endsWith("："))
                && next < lines.size()
                && (lines.get(next).startsWith("```") || lines.get(next).startsWith("<"))
                && removed.add(text);
    }
}
